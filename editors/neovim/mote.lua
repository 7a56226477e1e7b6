vim.filetype.add({ extension = { mote = "mote" } })
vim.lsp.config("mote", { cmd = { "mote", "lsp" }, filetypes = { "mote" }, root_markers = { ".git" } })
vim.lsp.enable("mote")
vim.api.nvim_create_autocmd("FileType", {
  pattern = "mote",
  command = [[setlocal commentstring=#\ %s expandtab shiftwidth=2]],
})
