sources += files(
  'csv.c',
  'dates.c',
  'decimal.c',
  'encoding.c',
  'escape.c',
  'file.c',
  'fold.c',
  'split.c',
  'suggest.c',
  'units.c',
  'units_format.c',
)
