-- Those of the due sets in KEYS that have a task due by ARGV[1].
local found = {}
for _, due in ipairs(KEYS) do
  if redis.call('ZCOUNT', due, '-inf', ARGV[1]) > 0 then
    found[#found + 1] = due
  end
end
return found
