-- Usage: lua main.lua WORKLOAD SIZE
package.path = arg[0]:gsub("main%.lua$", "?.lua")
require("serve")(require(arg[1])(tonumber(arg[2])))
