check = dependency('check', required: get_option('tests'), include_type: 'system')
if not check.found()
  subdir_done()
endif

# One program per folder. Each folder's suites.c lists its suites for the shared runner.
unit_tests = {}
areas = ['base', 'model', 'workloads', 'input', 'scenario', 'metrics', 'engine']
areas += ['study', 'sweep', 'compare', 'tune', 'report', 'html']
foreach area : areas
  subdir(area)
endforeach

foreach area, area_sources : unit_tests
  program = executable('test-' + area, 'runner.c', area_sources, dependencies: [core, check])
  test(area, program, suite: 'unit', env: ['G_SLICE=always-malloc'], timeout: 900)
endforeach
