-- For wrk. After each answer a connection pauses, for PAUSE_MS in the mean. At the end it prints the
-- requests, the microseconds they took, their p99 and the errors.
local pause = tonumber(os.getenv("PAUSE_MS"))

if pause > 0 then
  function delay()
    return math.random(0, 2 * pause)
  end
end

function done(run, latency)
  local errors = 0
  for _, count in pairs(run.errors) do
    errors = errors + count
  end
  print(run.requests, run.duration, latency:percentile(99), errors)
end
