std = "max"
files["bench/love"] = { globals = { "love" } }
