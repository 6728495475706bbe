#include "cli/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { LONGEST_REPORT = 1 << 20, POLL_MILLISECONDS = 100 };

// In memory that both processes share, so that it outlives a crash.
typedef struct diary {
    const tn_trial *trial;
    _Atomic uint64_t ticks;
    uint64_t fault_tick;
    bool loaded, started, at_fault;
} diary;

static void note_load(tn_engine *engine, void *context)
{
    (void)engine;
    ((diary *)context)->loaded = true;
}

static void note_start(tn_engine *engine, void *context)
{
    (void)engine;
    ((diary *)context)->started = true;
}

static void note_progress(tn_engine *engine, void *context)
{
    diary *notes = context;
    notes->ticks = engine->ticks.count;
    if (!notes->at_fault)
        notes->fault_tick = engine->ticks.count;
    notes->at_fault = tn_diagnostics_errors(engine->diagnostics) > 0;
}

static bool prepare(tn_cli *cli, void *context)
{
    const tn_trial *trial = ((diary *)context)->trial;
    return tn_engine_add_feature(cli->engine, &(tn_feature){.context = context,
                                                            .loaded = note_load,
                                                            .started = note_start,
                                                            .before_tick = note_progress,
                                                            .after_tick = note_progress,
                                                            .destroy = note_progress}) &&
           (!trial->prepare || trial->prepare(cli, trial->context));
}

// It leaves by _exit, since what the program registered with atexit is the parent's to do.
static _Noreturn void be_child(diary *notes, int output)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    tn_cli cli = {.arguments = notes->trial->arguments, .prepare = prepare, .context = notes};
    tn_exit_status status = TN_EXIT_MACHINE;
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
        status = tn_cli_execute(&cli);
    fflush(NULL);
    if (cli.signal)
        raise(cli.signal);
#ifdef __SANITIZE_ADDRESS__
    __lsan_do_leak_check();
#endif
    _exit((int)status);
}

// Reads until the child has closed its end. False if it had to be killed for taking too long.
static bool listen_to(tn_cli *cli, tn_trial *trial, pid_t child, int input, const diary *notes)
{
    int64_t began = tn_now();
    tn_count timeout = cli->arguments.timeout;
    for (;;) {
        if (tn_caught_signal() && !cli->signal)
            kill(child, cli->signal = tn_caught_signal());
        if (timeout.given && (uint64_t)((tn_now() - began) / TN_SECOND) >= timeout.value) {
            kill(child, SIGKILL);
            return false;
        }
        cli->progress.done = notes->ticks;
        if (poll(&(struct pollfd){.fd = input, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        char bytes[4096];
        ssize_t size = read(input, bytes, sizeof bytes);
        if (size == 0 || (size < 0 && errno != EINTR))
            return true;
        if (size > 0 && trial->report.length < LONGEST_REPORT)
            tn_text_add_bytes(&trial->report, bytes, (size_t)size);
    }
}

static void await(tn_cli *cli, tn_trial *trial, pid_t child, int input, const diary *notes)
{
    tn_signal_guard guard;
    tn_catch_signals(&guard);
    tn_progress_start(&cli->progress, trial->label, 0);
    bool in_time = listen_to(cli, trial, child, input, notes);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    tn_progress_stop(&cli->progress);
    cli->signal = tn_release_signals(&guard);

    trial->loaded = notes->loaded;
    trial->started = notes->started;
    trial->ticks = notes->ticks;
    trial->fault_tick = notes->fault_tick;
    trial->crashed = !WIFEXITED(status);
    int code = trial->crashed ? TN_EXIT_GAME : WEXITSTATUS(status);
    trial->status = code == TN_EXIT_SUCCESS || code == TN_EXIT_MACHINE ? code : TN_EXIT_GAME;
    if (!in_time)
        tn_text_printf(&trial->report, "error: the game was stopped after %" PRIu64 " s",
                       cli->arguments.timeout.value);
    else if (trial->crashed)
        tn_text_printf(&trial->report, "error: the game crashed (%s)", strsignal(WTERMSIG(status)));
    if (!in_time || trial->crashed)
        tn_text_printf(&trial->report, ", with %" PRIu64 " ticks finished\n", trial->ticks);
}

tn_arguments tn_trial_arguments(const tn_cli *cli)
{
    const tn_arguments *own = &cli->arguments;
    tn_arguments arguments = {.command = &tn_run_command,
                              .engine = own->engine,
                              .seed = own->seed,
                              .threads = own->threads,
                              .sets = own->sets};
    arguments.engine.headless = arguments.engine.forget_saves = true;
    arguments.engine.record = NULL;
    return arguments;
}

bool tn_run_trial(tn_cli *cli, tn_trial *trial)
{
    int64_t began = tn_now();
    int ends[2] = {-1, -1};
    pid_t child = -1;
    diary *notes =
        mmap(NULL, sizeof *notes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    fflush(NULL);
    if (notes != MAP_FAILED && pipe2(ends, O_CLOEXEC) == 0) {
        notes->trial = trial;
        child = fork();
    }
    if (child == 0)
        be_child(notes, ends[1]);
    if (child < 0) {
        tn_error(cli->diagnostics, TN_NOWHERE, "no-process", "cannot start a process: %s",
                 strerror(errno));
        cli->status = TN_EXIT_MACHINE;
    }
    if (ends[1] >= 0)
        close(ends[1]);
    if (child > 0)
        await(cli, trial, child, ends[0], notes);
    if (ends[0] >= 0)
        close(ends[0]);
    if (notes != MAP_FAILED)
        munmap(notes, sizeof *notes);
    trial->seconds = (double)(tn_now() - began) / TN_SECOND;
    return child > 0 && !cli->signal;
}
