name: Ridge regression and support vector machines
time_zone: UTC

limits:
  cell_seconds: 10
  call_seconds: 5
  submission_seconds: 120
  memory_mb: 1024

# Refuse to grade a class under weaker confinement than this: none, partial or full.
min_confinement: none

# Imported once, before any submission runs. Well-known libraries are added as students import them.
preload: [numpy]

# What work costs after an assignment's `due`, in percent of the maximum score.
late:
  grace_minutes: 0
  percent_per_day: 0
  max_percent: 100
  flagged_days: 1  # Canvas says only that work is late; it counts as this many days
