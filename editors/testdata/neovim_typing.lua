-- Types each line of the file "names" into another Neovim, whose list opens by itself with its first row selected.
-- After the last letter it accepts that row, and prints the line.
local editor = vim.fn.jobstart({ vim.v.progpath, '--embed', '--headless', '-n', 'harness.toml' }, { rpc = true })

local function run(code)
  return vim.rpcrequest(editor, 'nvim_exec_lua', code, {})
end

local function await(condition)
  assert(vim.wait(60000, function() return run('return ' .. condition) end, 5), condition)
end

await('#vim.lsp.get_clients({ bufnr = 0 }) > 0')
run([[
  vim.o.completeopt = 'menuone,noinsert,fuzzy'
  vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0, { autotrigger = true })
  -- Whether the list is the answer for this text.
  function IsListCurrent()
    local first = vim.fn.complete_info({ 'items' }).items[1]
    local edit = first and first.user_data.nvim.lsp.completion_item.textEdit
    return edit ~= nil and edit.range['end'].character == vim.fn.col('.') - 1
  end
]])

for _, name in ipairs(vim.fn.readfile('names')) do
  vim.rpcrequest(editor, 'nvim_input', '<Esc>GSmodel = ')
  await([[vim.fn.getline('.') == 'model = ']])
  vim.rpcrequest(editor, 'nvim_input', '"<Left>"')
  await('IsListCurrent()')
  for length = 1, #name do
    vim.rpcrequest(editor, 'nvim_input', name:sub(length, length))
    await(("vim.fn.col('.') == %d and IsListCurrent()"):format(#'model = "' + length + 1))
  end
  vim.rpcrequest(editor, 'nvim_input', '<C-y><Esc>')
  await([[vim.fn.mode() == 'n']])
  io.write(run([[return vim.fn.getline('.')]]), '\n')
end
vim.fn.jobstop(editor)
