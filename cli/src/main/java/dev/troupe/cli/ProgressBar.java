package dev.troupe.cli;

import dev.troupe.profile.QueryProgress;
import dev.troupe.text.Amounts;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes text on to a terminal, and shows below it how far a long statement has come. Text erases the bar first. Thread-safe. */
final class ProgressBar extends Writer {
    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final Duration INTERVAL = Duration.ofMillis(150);
    private static final int CELLS = 24;
    private static final String ERASE_LINE = "\r\033[K";

    /** A line that wrapped could not be erased, so wrapping is off while it is drawn. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private record Watched(Supplier<QueryProgress> progress, long startNanos) {}

    private final PrintWriter terminal;
    private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("troupe-progress").daemon().factory());

    private @Nullable Watched watched;
    private boolean shown;
    private boolean midLine;

    ProgressBar(PrintWriter terminal) {
        this.terminal = terminal;
        var _ = painter.scheduleWithFixedDelay(
                this::paint, INTERVAL.toMillis(), INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    synchronized void start(Supplier<QueryProgress> progress) {
        watched = new Watched(progress, System.nanoTime());
    }

    synchronized void stop() {
        watched = null;
        erase();
        terminal.flush();
    }

    @Override
    public synchronized void write(char[] text, int offset, int length) {
        if (length > 0) {
            erase();
            terminal.write(text, offset, length);
            midLine = text[offset + length - 1] != '\n';
        }
    }

    @Override
    public synchronized void flush() throws IOException {
        if (terminal.checkError()) {
            throw new IOException("The terminal has gone");
        }
    }

    @Override
    public void close() {
        stop();
        painter.shutdownNow();
    }

    private void paint() {
        Watched now;
        synchronized (this) {
            now = watched;
        }
        if (now == null
                || System.nanoTime() - now.startNanos()
                        < PATIENCE.minus(INTERVAL).toNanos()) {
            return;
        }
        // This may wait for a cluster, so it must not hold up the rows. A first call only has the figures gathered.
        QueryProgress progress = now.progress().get();
        long nanos = System.nanoTime() - now.startNanos();
        synchronized (this) {
            if (now.equals(watched) && !midLine && nanos >= PATIENCE.toNanos()) {
                terminal.print(ERASE_LINE + WRAP_OFF + line(progress, nanos) + WRAP_ON);
                terminal.flush();
                shown = true;
            }
        }
    }

    private void erase() {
        if (shown) {
            terminal.print(ERASE_LINE);
            shown = false;
        }
    }

    /** The rows and the tasks, where they are worth telling, each after {@code separator}. */
    static String amounts(QueryProgress progress, String separator) {
        String rows = progress.rowsToRead() == 0
                ? ""
                : separator + Amounts.count((double) progress.rowsRead()) + " of "
                        + Amounts.rows((double) progress.rowsToRead());
        return progress.tasks() <= 1
                ? rows
                : rows + separator + progress.tasksDone() + " of " + progress.tasks() + " tasks";
    }

    private static String line(QueryProgress progress, long nanos) {
        int filled = progress.percent() * CELLS / 100;
        return String.format(
                Locale.ROOT,
                "[%s%s] %2d%%  %.1f s%s",
                "#".repeat(filled),
                "-".repeat(CELLS - filled),
                progress.percent(),
                nanos / 1e9,
                amounts(progress, "  "));
    }
}
