sources += files(
  'bar_chart.c',
  'heat_map.c',
  'line_chart.c',
  'page.c',
  'scale.c',
  'svg.c',
)
