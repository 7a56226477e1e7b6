-- Answers the benchmark's requests on standard input; see bench/outside.h.

---@class Workload
---@field tick fun(): integer Runs one tick and returns how many items it worked on.
---@field census fun(): number, number, number The live count and the mean x and y.

---@param workload Workload
return function(workload)
  for request in io.lines() do
    local ticks = tonumber(request:match("^run (%d+)"))
    if ticks then
      local items, start = 0, os.clock()
      for _ = 1, ticks do
        items = items + workload.tick()
      end
      print("=", os.clock() - start, items)
    else
      print("=", workload.census())
    end
    io.stdout:flush()
  end
end
