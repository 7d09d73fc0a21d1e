name: Ridge regression and support vector machines
time_zone: UTC

limits:
  cell_seconds: 10
  call_seconds: 5
  submission_seconds: 120
  memory_mb: 1024

# Refuse to grade a class under weaker confinement than this: none, partial or full.
min_confinement: none

# Imported once, before any submission runs. What much of the class imports is added to these.
preload: [numpy]
