sources += files(
  'header.c',
  'nodes_csv.c',
  'notation.c',
  'refreshes_csv.c',
  'stages_csv.c',
  'table.c',
  'trace_csv.c',
)
