-- The words that the steps in neovim_test.go are written in.
local patience = 60000

local function client()
  return vim.lsp.get_clients({ bufnr = 0, name = 'pin_lsp' })[1]
end

local function open(path)
  vim.cmd.edit(path)
  assert(vim.wait(patience, function() return client() ~= nil end), 'pin-lsp did not attach')
end

-- Prints the buffer's diagnostics, each with its line up to where the diagnostic ends.
local function report()
  -- A request flushes pending changes, and the server answers it after their diagnostics.
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  assert(client():request_sync('textDocument/hover', params, patience, vim.fn.bufnr()))
  local found = vim.diagnostic.get(0)
  io.write(#found, ' found\n')
  for _, d in ipairs(found) do
    local text = vim.fn.getline(d.lnum + 1):sub(1, d.end_col)
    io.write(vim.diagnostic.severity[d.severity], ' ', d.code, ': ', text, '\n')
  end
end
