unit_tests += {
  'study': files(
    '../metrics/fixture.c',
    'condition.c',
    'fixture.c',
    'overload.c',
    'replicate.c',
    'suites.c',
    'theory.c',
    'threshold.c',
  ),
}
