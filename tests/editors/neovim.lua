-- `nvim -l neovim.lua CONFIG` starts a second, headless Neovim with that configuration and types into it.
-- It works in the current folder, and `mote` must be on the PATH.
local editor = vim.fn.jobstart(
  { vim.v.progpath, "--headless", "--embed", "-n", "-i", "NONE", "-u", arg[1] },
  { rpc = true }
)

local function value_of(expression)
  return vim.rpcrequest(editor, "nvim_exec_lua", "return " .. expression, {})
end

local function press(keys)
  vim.rpcrequest(editor, "nvim_input", keys)
end

-- Waits until the expression, in the editor, gives text that holds `wanted`.
local function expect(what, expression, wanted)
  local seen
  local function holds()
    local prompt = vim.rpcrequest(editor, "nvim_get_mode")
    if prompt.blocking then
      if prompt.mode == "r" then press("<CR>") end
      return false
    end
    seen = tostring(value_of(expression))
    return seen:find(wanted, 1, true) ~= nil
  end
  if not vim.wait(15000, holds, 20) then
    local said = value_of("vim.fn.execute('messages')")
    error(("Neovim %s: wanted %q, but saw %q%s"):format(what, wanted, tostring(seen), said), 0)
  end
  print("ok: Neovim " .. what)
end

local function each(list, field)
  return ("vim.iter(%s):map(function(it) return %s end):join('\\n')"):format(list, field)
end

local TEXT = "table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\\n')"
local DIAGNOSTICS =
  ("'[' .. %s .. ']'"):format(each("vim.diagnostic.get(0)", "it.lnum .. ':' .. it.col .. ' ' .. it.code"))
local POPUP = "vim.b.lsp_floating_preview and "
  .. "table.concat(vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, '$'))"

-- A folder with a space, CRLF, and a character of two UTF-16 units before the names that matter.
vim.fn.mkdir("my game")
vim.fn.writefile(
  vim.tbl_map(function(line) return line .. "\r" end, {
    'import "std"',
    "effect dart(tint=0xffd27f) do",
    "start pulse( )",
    "emitter do",
    "particle do",
    'glyph="🔥"; fg=tnit',
    "speed=1.5   # fast",
    "end",
    "end",
    "end",
  }),
  "my game/dart.mote"
)

press(":edit my\\ game/dart.mote<CR>")
expect("knows the file type", "vim.bo.filetype .. vim.bo.commentstring", "mote# %s")
expect("shows a diagnostic", DIAGNOSTICS, "[5:17 unknown-name]")

press("/tnit<CR>:lua vim.lsp.buf.code_action({ apply = true })<CR>")
expect("applies a quick fix", TEXT, 'glyph="🔥"; fg=tint\n')
expect("drops the diagnostic", DIAGNOSTICS, "[]")

press("olifet<C-x><C-o>")
expect("offers a field", TEXT, "\nlifetime")
press("<C-y>")
expect("completes its assignment", TEXT, "\nlifetime = ")
press("9<Esc>")

press("/speed<CR>K")
expect("hovers", POPUP, "Units it moves")

press("?fg=tint<CR>$grn")
expect("offers the old name", "vim.fn.getcmdline()", "tint")
press("<C-u>shade<CR>")
expect("renames", TEXT, 'dart(shade=0xffd27f) do\nstart pulse( )\nemitter do\nparticle do\nglyph="🔥"; fg=shade\n')

press(":lua vim.lsp.buf.format({ timeout_ms = 15000 })<CR>:write<CR>")
expect("formats", "vim.fn.readblob('my game/dart.mote')", table.concat({
  'import "std"',
  "",
  "effect dart(shade = 0xffd27f) do",
  "  start pulse()",
  "  emitter do",
  "    particle do",
  '      glyph = "🔥"',
  "      fg = shade",
  "      lifetime = 9",
  "      speed = 1.5                 # fast",
  "    end",
  "  end",
  "end",
  "",
}, "\r\n"))
expect("colours by semantic tokens", each("vim.lsp.semantic_tokens.get_at_pos(0, 2, 0) or {}", "it.type"), "keyword")

press("gg/pulse<CR>:lua vim.lsp.buf.definition()<CR>")
expect("goes to a definition in the library", "vim.api.nvim_get_current_line()", "effect pulse")

press(":quitall!<CR>")
assert(vim.fn.jobwait({ editor }, 15000)[1] == 0, "Neovim does not quit")
