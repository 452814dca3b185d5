"""Every formula on the blackboard, as text and as LaTeX, with its number in the course text."""

from string import Template

from stepglass.gui.headless.pages.page import Equation

_SYMBOLS = {
    "X": r"\mathbf{X}",
    "x": r"\mathbf{x}",
    "y": r"\mathbf{y}",
    "Z": r"\mathbf{Z}",
    "z": r"\mathbf{z}",
    "s": r"\mathbf{s}",
    "v": r"\mathbf{v}",
    "u": r"\mathbf{u}",
    "T": r"^{\top}",
    "theta": r"\textcolor{theta}{\boldsymbol{\theta}}",
    "w": r"\textcolor{theta}{\mathbf{w}}",
    "wi": r"\textcolor{theta}{w_i}",
    "yhat": r"\textcolor{prediction}{\hat{\mathbf{y}}}",
    "one_yhat": r"\textcolor{prediction}{\hat{y}}",
    "score": r"\textcolor{prediction}{\mathbf{s}}",
    "sj": r"\textcolor{prediction}{s_j}",
    "k": r"\textcolor{residual}{\mathbf{k}}",
    "g": r"\textcolor{gradient}{\mathbf{g}}",
    "d": r"\textcolor{gradient}{\mathbf{d}}",
}


def _equation(text: str, latex: str, number: str = "") -> Equation:
    return Equation(text, Template(latex).substitute(_SYMBOLS), number)


# A name is followed by what it is special to: "one" row, or the "turned" layout.
EQUATIONS = {
    "start": _equation("θ = (b, ω₁ … ωₙ)", r"$theta = (b, \omega_1 \dots \omega_n)"),
    "start turned": _equation("θ = (ω₁ … ωₙ, b)", r"$theta = (\omega_1 \dots \omega_n, b)"),
    "start unbiased": _equation("θ = (ω₁ … ωₙ)", r"$theta = (\omega_1 \dots \omega_n)"),
    "batch": _equation("x = (1, x₁ … xₙ)", r"$x = (1, x_1 \dots x_n)", "14"),
    "batch one": _equation("x = (1, x₁ … xₙ)", r"$x = (1, x_1 \dots x_n)", "5"),
    "batch turned": _equation("x = (x₁ … xₙ, 1)", r"$x = (x_1 \dots x_n, 1)", "16"),
    "batch unbiased": _equation("x = (x₁ … xₙ)", r"$x = (x_1 \dots x_n)"),
    "predict": _equation("ŷ = Xθ", r"$yhat = $X\,$theta", "15"),
    "predict one": _equation("ŷ = θᵀx", r"$one_yhat = $theta$T$x", "6"),
    "predict turned": _equation("ŷ = θᵀX", r"$yhat = $theta$T$X", "17"),
    "mse": _equation("L = (ŷ − y)ᵀ(ŷ − y) / m", r"L = ($yhat - $y)$T($yhat - $y)\,/\,m", "18"),
    "mse one": _equation("L = (ŷ − y)²", r"L = ($one_yhat - y)^2", "7"),
    "mse turned": _equation("L = (ŷ − y)(ŷ − y)ᵀ / m", r"L = ($yhat - $y)($yhat - $y)$T/\,m", "18"),
    "mae": _equation(
        "L = Σ|ŷ − y| / m", r"L = \Sigma_j\,|\textcolor{prediction}{\hat{y}_j} - y_j|\,/\,m"
    ),
    "mae one": _equation("L = |ŷ − y|", r"L = |$one_yhat - y|"),
    "mse slope": _equation("k = 2(ŷ − y)", r"$k = 2($yhat - $y)", "19"),
    "mae slope": _equation("k = sign(ŷ − y)", r"$k = \mathrm{sign}($yhat - $y)"),
    "mse slope one": _equation("g = 2(ŷ − y)x", r"$g = 2($one_yhat - y)\,$x", "10"),
    "mae slope one": _equation("g = sign(ŷ − y)x", r"$g = \mathrm{sign}($one_yhat - y)\,$x"),
    "kx": _equation("k ⊙ X", r"$k \odot $X", "19"),
    "sum": _equation("g = 1ᵀ(k ⊙ X)", r"$g = \mathbf{1}$T($k \odot $X)", "20"),
    "sum turned": _equation("g = (k ⊙ X)1", r"$g = ($k \odot $X)\,\mathbf{1}"),
    "xtk": _equation("gᵀ = Xᵀk", r"$g$T = $X$T$k"),
    "xtk turned": _equation("g = Xkᵀ", r"$g = $X\,$k$T"),
    "gd": _equation("θ ← θ − η gᵀ / m", r"$theta \leftarrow $theta - \eta\,$g$T/\,m", "21"),
    "gd one": _equation("θ ← θ − η g", r"$theta \leftarrow $theta - \eta\,$g", "12"),
    "gd turned": _equation("θ ← θ − η g / m", r"$theta \leftarrow $theta - \eta\,$g\,/\,m"),
    "momentum velocity": _equation("v ← β v + d", r"$v \leftarrow \beta\,$v + $d"),
    "momentum": _equation("θ ← θ − η v", r"$theta \leftarrow $theta - \eta\,$v"),
    "adagrad squares": _equation("s ← s + d²", r"$s \leftarrow $s + $d^2"),
    "rmsprop squares": _equation(
        "s ← β s + (1 − β) d²", r"$s \leftarrow \beta\,$s + (1 - \beta)\,$d^2"
    ),
    "adaptive": _equation(
        "θ ← θ − η d / (√s + δ)", r"$theta \leftarrow $theta - \eta\,$d\,/\,(\sqrt{$s} + \delta)"
    ),
    "adam velocity": _equation(
        "v ← β₁ v + (1 − β₁) d", r"$v \leftarrow \beta_1$v + (1 - \beta_1)\,$d"
    ),
    "adam squares": _equation(
        "s ← β₂ s + (1 − β₂) d²", r"$s \leftarrow \beta_2$s + (1 - \beta_2)\,$d^2"
    ),
    "adam": _equation(
        "θ ← θ − η v̂ / (√ŝ + δ)",
        r"$theta \leftarrow $theta - \eta\,\hat{v}\,/\,(\sqrt{\hat{s}} + \delta)",
    ),
    "separate": _equation("yⱼ⟨w, xⱼ⟩ > 0", r"y_j\,\langle $w, ${x}_j\rangle > 0", "1"),
    "threshold": _equation("⟨w, x⟩ ≥ n", r"\langle $w, $x\rangle \geq n"),
    "fold": _equation("zⱼ = yⱼ xⱼ", r"${z}_j = y_j\,${x}_j", "2"),
    "simplex": _equation("wᵢ ≥ 0,  Σ wᵢ = 1", r"$wi \geq 0,\quad \Sigma_i\,$wi = 1", "3"),
    "score": _equation("s = Zw", r"$score = $Z\,$w"),
    "score littlestone": _equation("s = Xw", r"$score = $X\,$w"),
    "pick": _equation("sⱼ = ⟨w, zⱼ⟩ ≤ 0", r"$sj = \langle $w, ${z}_j\rangle \leq 0"),
    "pick littlestone": _equation("(sⱼ ≥ n) ≠ (yⱼ > 0)", r"($sj \geq n) \neq (y_j > 0)"),
    "multiply": _equation("uᵢ = wᵢ (1 + ε zᵢ / ρ)", r"u_i = $wi\,(1 + \varepsilon\,z_i\,/\,\rho)"),
    "normalize": _equation("w ← u / Σu", r"$w \leftarrow $u\,/\,\Sigma_i\,u_i"),
    "littlestone": _equation("wᵢ ← wᵢ × 2^(y xᵢ)", r"$wi \leftarrow $wi \cdot 2^{\,y\,x_i}"),
    "perceptron": _equation("w ← w + z", r"$w \leftarrow $w + $z"),
}
