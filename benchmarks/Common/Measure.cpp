//===- Measure.cpp - Time and peak memory of one command ------------------===//
//
// Usage: quoin-measure COMMAND...
//
// Prints wall seconds and peak resident bytes, and discards the command's
// output. A child inherits its parent's peak, so it must be started from a
// process as small as this one rather than from the Python harness.
//
//===----------------------------------------------------------------------===//

#include <chrono>
#include <cstdio>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int Argc, char **Argv) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  auto Start = std::chrono::steady_clock::now();
  pid_t Child;
  int Status;
  rusage Usage;
  if (Argc < 2 ||
      posix_spawnp(&Child, Argv[1], &Actions, nullptr, Argv + 1, environ) ||
      wait4(Child, &Status, 0, &Usage) != Child || Status != 0)
    return 1;
  std::chrono::duration<double> Elapsed =
      std::chrono::steady_clock::now() - Start;
  std::printf("%.6f %ld\n", Elapsed.count(), Usage.ru_maxrss * 1024);
  return 0;
}
