# The relay needs only the core library, so that a platform without GoogleTest can add this folder alone.
add_executable(jostle_relay relay.cpp scenes.cpp)
jostle_configure_target(jostle_relay)
target_compile_options(jostle_relay PRIVATE ${JOSTLE_TEST_FLAGS})
target_link_libraries(jostle_relay PRIVATE jostle::jostle)

# Each leg is a process of its own, as it is between platforms.
add_test(NAME Relay.RunsAlone COMMAND jostle_relay 90 alone.relay)
add_test(NAME Relay.RunsTheFirstLeg COMMAND jostle_relay 55 first.relay)
add_test(NAME Relay.RunsTheSecondLeg COMMAND jostle_relay 35 second.relay first.relay)
add_test(NAME Relay.EndsAsOneRunDoes COMMAND ${CMAKE_COMMAND} -E compare_files alone.relay second.relay)
set_tests_properties(Relay.RunsTheFirstLeg PROPERTIES FIXTURES_SETUP first_leg)
set_tests_properties(Relay.RunsTheSecondLeg PROPERTIES FIXTURES_REQUIRED first_leg)
set_tests_properties(Relay.RunsAlone Relay.RunsTheSecondLeg PROPERTIES FIXTURES_SETUP both_runs)
set_tests_properties(Relay.EndsAsOneRunDoes PROPERTIES FIXTURES_REQUIRED both_runs)
set_property(DIRECTORY PROPERTY LABELS platforms)
