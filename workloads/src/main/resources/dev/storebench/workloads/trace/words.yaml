# What traces call things, in lower case and without spaces or punctuation.
# Of several columns for one thing, the one named first here is taken.
columns:
  time: [timestamp, time, ts, datetime, requesttime, eventtime, starttime, unixtime, epoch,
         elapsed, offset, when, at, t]
  date: [date, day]
  operation: [operation, op, command, cmd, optype, operationtype, opname, opcode, requesttype,
              method, verb, action, type]
  key: [key, anonymizedkey, keyname, cachekey, keyid, objectid, objid, recordid, object, id]
  size: [valuesize, valuebytes, valuelength, valuelen, valsize, objectsize, objsize, size, bytes,
         payloadsize, payloadbytes, length, len]
  key-size: [keysize, keybytes, keylength, keylen]
  ttl: [ttl, timetolive]

# A unit may follow a column's name.
nanoseconds:
  1: [ns, nsec, nanos, nanoseconds]
  1000: [us, µs, μs, usec, micros, microseconds]
  1000000: [ms, msec, millis, milliseconds]
  1000000000: [s, sec, secs, seconds]
  60000000000: [min, mins, minutes]
  3600000000000: [h, hrs, hours]
  86400000000000: [days]
bytes:
  1: [b, byte, bytes]
  1024: [kb, kib]
  1048576: [mb, mib]

operations:
  read: [read, get, gets, getex, mget, hget, hmget, hgetall, gat, gats, getitem, select, find,
         fetch, lookup, r]
  upsert: [upsert, set, put, write, insert, create, add, replace, cas, append, prepend, incr, decr,
           incrby, decrby, setex, psetex, setnx, mset, hset, hmset, putitem, post, store, w]
  update: [update, updateitem, patch, modify, u]
  delete: [delete, del, remove, unlink, deleteitem, erase, d]
