# Starts the JVM. Both launchers source this, with $lib (the folder of jars) and $launcher (their own path) set.
#
#   JAVA_HOME             the Java to use, 17 or later; otherwise the first on the PATH
#   REPRISE_HEAP          the largest heap, such as 8g; otherwise three quarters of the memory that the job may use
#   REPRISE_JAVA_OPTIONS  further JVM options, which win over those here
#   REPRISE_NO_CDS=1      neither make nor use the class-data archive
#   TMPDIR                where a long trace's events are kept during a run

if ! java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java"); then
    echo "reprise: no Java found; install Java 17 or later, or set JAVA_HOME" >&2
    exit 1
fi

# Java decodes arguments and file names by the locale, and in the C locale loses all but ASCII. It also takes SIGUSR2
# for itself, which `record` has to pass on. A recorded job gets the user's own settings back.
set -- -Dreprise.locale="${LC_ALL:-}" -jar "$lib/reprise.jar" "$@"
LC_ALL=C.UTF-8 _JAVA_SR_SIGNUM=60
export LC_ALL _JAVA_SR_SIGNUM

heap=-XX:MaxRAMPercentage=75
if [ -n "${REPRISE_HEAP:-}" ]; then
    case ${REPRISE_HEAP%[mMgG]} in
        '' | 0* | *[!0-9]* | "$REPRISE_HEAP")
            echo "reprise: REPRISE_HEAP is '$REPRISE_HEAP'; expected a size such as 512m or 8g" >&2
            exit 2
            ;;
    esac
    heap=-Xmx$REPRISE_HEAP
fi

# Garbage fills the first heap before a full collection, which takes seconds in a large replay. So that is about 2.4 GB on
# any host, and no more than an eighth of a small one. As a share, it also keeps within a job's limit and REPRISE_HEAP.
[ -r /proc/meminfo ] && read -r _ host_kb _ </proc/meminfo || host_kb=0
hundredths=$((24000000000 / (host_kb > 20000000 ? host_kb : 20000000)))
heap="$heap -XX:InitialRAMPercentage=$((hundredths / 100)).$((hundredths / 10 % 10))$((hundredths % 10))"

# The JVM's own log would go to standard output, among the results. Java 17 ignores the option that quietens Java 25.
# A replay waits mostly for memory, which huge pages shorten. A small young generation is used again sooner, and on
# virtual machines the first touch of fresh memory costs more than collecting does. A message that outlives one
# collection outlives the next, so it is copied only once, and the heap grows in steps large enough to keep full
# collections few. Moving the class-data archive to a random address would add a tenth to the start-up.
options="-XX:+IgnoreUnrecognizedVMOptions --sun-misc-unsafe-memory-access=allow -Xlog:disable -XX:+DisplayVMOutputToStderr
    -XX:+UseParallelGC -XX:MaxNewSize=128m -XX:+AlwaysTenure -XX:MinHeapFreeRatio=45 -XX:-UsePerfData -Dfile.encoding=UTF-8
    -XX:+UseTransparentHugePages -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0"

# Less inlining lets the compiler finish seconds sooner, and the solver's loops, over a route's few links, are too short
# to gain by unrolling.
options="$options -XX:FreqInlineSize=100 -XX:LoopUnrollLimit=0"

# A class-data archive halves the start-up. It fits one Java and one set of jars in one place, and is made on first use.
# An empty one records that making it failed. Nothing here may stop the command.
make_archive() (
    scratch=$(mktemp -d "$lib/classes-XXXXXX") || exit
    trap 'rm -rf "$scratch"' EXIT
    trap exit HUP INT TERM
    "$java" $options $heap -XX:ArchiveClassesAtExit="$scratch/archive" -Djava.io.tmpdir="$scratch" \
        -Dreprise.rehearse=true -jar "$lib/reprise.jar" || : >"$scratch/archive"
    [ -e "$scratch/archive" ] || : >"$scratch/archive"
    mv -f "$scratch/archive" "$archive"
)

set -- -Dreprise.launcher="$launcher" -Djava.io.tmpdir="${TMPDIR:-/tmp}" "$@"
if [ "${REPRISE_NO_CDS:-0}" = 0 ]; then
    lib_id=$(cd -P "$lib" && pwd && ls -Li "$java")
    key=$(echo "$lib_id" | cksum)
    archive=$lib/classes-${key%% *}.jsa
    if [ -w "$lib" ] && { [ ! -e "$archive" ] || [ -n "$(find "$lib" -name '*.jar' -newer "$archive" -print -quit)" ]; }; then
        make_archive >/dev/null 2>&1 </dev/null || true
    fi
    if [ -s "$archive" ]; then set -- -XX:SharedArchiveFile="$archive" "$@"; fi
fi
if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then set -- -Dreprise.terminal=true "$@"; fi

set -f
exec "$java" $options $heap ${REPRISE_JAVA_OPTIONS:-} "$@"
