sources += files(
  'header.c',
  'nodes_csv.c',
  'notation.c',
  'table.c',
  'trace_csv.c',
)
