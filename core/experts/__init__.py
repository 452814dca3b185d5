"""The experts game, which multiplicative weights plays and Winnow's proof rests on."""
