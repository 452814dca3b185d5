"""Tables, and the numbers that training takes from them."""
