simulation_sources += files(
  'demand.c',
  'elastic.c',
  'executors.c',
  'kinds.c',
  'mapreduce.c',
  'plain.c',
  'staged.c',
)
