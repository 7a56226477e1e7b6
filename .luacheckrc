std = "max"
files["bench/love"] = { globals = { "love" } }
files["hosts/love"] = { globals = { "love" } }
files["tests/hosts"] = { globals = { "love" } }
