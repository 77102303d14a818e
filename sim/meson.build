subdir('scenario')
subdir('metrics')
subdir('engine')
subdir('masters')
subdir('input')
subdir('study')
subdir('fit')
subdir('advice')
subdir('edit')
subdir('report')
subdir('cli')

common = declare_dependency(include_directories: '..', dependencies: libraries)
quickly = {'dependencies': common, 'override_options': ['b_lto=false']}
cli = static_library('cli', cli_sources, kwargs: quickly)
surroundings = static_library('surroundings', sources, kwargs: quickly)

can_train = cc.get_id() == 'gcc' and cc.version().version_compare('>= 11') and not meson.is_cross_build()
is_instrumented = get_option('b_sanitize') != 'none' or get_option('b_coverage') or get_option('b_pgo') != 'off'
is_for_speed = get_option('optimization') in ['2', '3'] and not is_instrumented

# Training builds the simulation once with counters and runs it, so that the compiler can lay out
# the real build for the paths that are hot. It changes no answer.
trained_args = []
trained_link_args = []
if get_option('training').require(can_train).disable_auto_if(not is_for_speed).allowed()
  # GCC finds an object's counts by this folder and the object's name, so both builds share them.
  profile = meson.current_build_dir() / 'profile'
  profile_args = ['-dumpdir', profile + '/']
  counted = static_library('counted', simulation_sources, c_args: [profile_args, '-fprofile-generate'], kwargs: quickly)
  trainee = executable(
    'trainee',
    link_whole: cli,
    link_with: [surroundings, counted],
    link_args: '-fprofile-generate',
    kwargs: quickly,
  )
  # As a header among the sources, this is made before any of them is compiled.
  simulation_sources += custom_target(
    output: 'trained.h',
    command: [find_program('../bench/training/train'), trainee, profile, '@OUTPUT@'],
  )
  # What the training did not reach is optimised as usual, and not for size.
  trained_args = [profile_args, '-fprofile-use', '-fprofile-partial-training', '-Wno-missing-profile']
  # Reading two parts of a resource at once, just after they were written singly, stalls the
  # processor; and `rep stos` is slow to start on small records.
  trained_args += cc.get_supported_arguments('-fno-tree-slp-vectorize', '-mstringop-strategy=libcall')
  # Resources are passed by value, which makes small functions look large and calls dear.
  trained_args += [
    '--param=max-inline-insns-auto=300',
    '--param=max-inline-insns-single=600',
    '--param=inline-unit-growth=150',
    '--param=large-function-growth=1000',
    '--param=large-stack-frame=8192',
  ]
  # The profile is flat, so GCC's usual 99% would leave part of every application's path cold.
  trained_link_args = ['--param=hot-bb-count-ws-permille=999']
endif

simulation = static_library('simulation', simulation_sources, c_args: trained_args, dependencies: common)
core = declare_dependency(link_with: [surroundings, simulation], link_args: trained_link_args, dependencies: common)
