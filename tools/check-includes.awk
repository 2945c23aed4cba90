# Checks that each folder includes only from itself and those before it, and that what is written on the
# public headers stays so. Takes paths from the root of the repository.

BEGIN {
  count = split("core geometry spatial world steering scene formats outbreak", order, " ")
  for (i = 1; i <= count; i++) rank[order[i]] = i
  # Inside src/world. The files of that folder itself come last.
  count = split("bodies terrain broad_phase narrow_phase continuous joints solver sleep events query character snapshot", order, " ")
  for (i = 1; i <= count; i++) stage_rank[order[i]] = i
  stage_rank["world"] = count + 1
  rank["jostle.h"] = rank["jostle.hpp"] = rank["scene"] + 0.5
  split("apps c bench examples python tests support", names, " ")
  for (i in names) outside[names[i]] = 1
}

function complain(message) {
  printf "%s:%d: %s: %s\n", FILENAME, FNR, header, message > "/dev/stderr"
  failed = 1
}

FNR == 1 {
  depth = split(FILENAME, path, "/")
  stage = path[1] == "src" && path[2] == "world" ? (depth > 3 ? path[3] : "world") : ""
  is_public = path[1] == "include"
  is_library = is_public || path[1] == "src"
  room = is_public ? path[3] : path[1] == "src" ? path[2] : path[1]
  is_user = room == "outbreak" || room == "c" || room == "examples" || room == "bench"
  header = room
  if ((is_library && !(room in rank)) || (stage != "" && !(stage in stage_rank)))
    complain("this folder has no place in the order of tools/check-includes.awk")
}

/^[ \t]*#[ \t]*include[ \t]*[<"]/ {
  header = $0
  sub(/^[^<"]*[<"]/, "", header)
  sub(/[>"].*/, "", header)
  depth = split(header, part, "/")
  from_public = part[1] == "jostle"
  target = from_public ? part[2] : part[1]
  target_stage = part[1] == "world" ? (depth > 2 ? part[2] : "world") : ""

  if (header ~ /(^|\/)\.\.\//)
    complain("name a header from its include directory, without ..")
  else if (is_public && !from_public && header ~ /[.\/]/ && header !~ /^std[a-z]+\.h$/)
    complain("a public header may include only public and standard headers")
  else if (is_library && (room in rank) && (target in rank) && rank[target] > rank[room])
    complain(room " comes before " target ", so it may not include from it")
  else if ((stage in stage_rank) && (target_stage in stage_rank) && stage_rank[target_stage] > stage_rank[stage])
    complain(stage " comes before " target_stage ", so it may not include from it")
  else if (is_library && (target in outside))
    complain("the libraries may not include from " target)
  else if (is_user && !from_public && (target in rank) && target != room)
    complain(room " may use only the public headers")
}

END { exit failed }
