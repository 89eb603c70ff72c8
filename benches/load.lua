-- For wrk: sends the requests in a file in turn, and prints the outcome as a line of JSON.
-- Each line of the file is a path, a space and a body. See load.py.

local threads, requests, sent = {}, {}, 0

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("(%S+) (.*)")
    table.insert(requests, wrk.format("POST", path, nil, body))
  end
  statuses = {}
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(status)
  statuses[status] = (statuses[status] or 0) + 1
end

function done(summary, latency)
  local counts, errors = {}, summary.errors
  for status, count in pairs(threads[1]:get("statuses")) do
    table.insert(counts, string.format('"%d": %d', status, count))
  end
  print(string.format(
    '{"seconds": %f, "p50_ms": %f, "p99_ms": %f, "unanswered": %d, "statuses": {%s}}',
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.timeout, table.concat(counts, ", ")
  ))
end
