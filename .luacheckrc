std = "max"
files["bench/love"] = { globals = { "love" } }
files["hosts/love"] = { globals = { "love" } }
files["tests/hosts"] = { globals = { "love" } }
files["editors/neovim"] = { read_globals = { "vim" } }
files["tests/editors"] = { read_globals = { "vim" } }
