package dev.troupe.cli;

import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.sql.Scripts;
import dev.troupe.spi.Result;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Runs statements one after another, and prints their rows. */
final class StatementRunner {
    /** Hears of each statement. */
    interface Watcher {
        Watcher NONE = new Watcher() {};

        default void started(Result result) {}

        /** It is over, in whatever way. */
        default void ended() {}

        /** Comes last. {@code rows} is empty for a command that returns nothing. */
        default void succeeded(OptionalLong rows, Duration time) {}
    }

    private final Session session;
    private final Format format;
    private final PrintWriter out;
    private final Watcher watcher;
    private volatile @Nullable Result running;
    private volatile boolean cancelled;

    StatementRunner(Session session, Format format, PrintWriter out) {
        this(session, format, out, Watcher.NONE);
    }

    StatementRunner(Session session, Format format, PrintWriter out, Watcher watcher) {
        this.watcher = watcher;
        this.session = session;
        this.format = format;
        this.out = out;
    }

    /** Stops at the first failure, whose place is given within the whole script. */
    void runScript(String script) {
        cancelled = false;
        Scripts.forEachStatement(script, this::run);
    }

    /** Cancels the statement that is running and the rest of its script, from any thread. */
    void cancel() {
        cancelled = true;
        Result result = running;
        if (result != null) {
            result.cancel();
        }
    }

    private void run(String statement) {
        ZoneId zone = session.settings().get(Setting.TIME_ZONE);
        if (cancelled) {
            throw new TroupeException(ErrorCode.QUERY_CANCELLED, "The rest of the script was cancelled.");
        }
        long start = System.nanoTime();
        OptionalLong count = OptionalLong.empty();
        try (Result result = session.execute(statement, Map.of())) {
            running = result;
            if (cancelled) {
                result.cancel();
            }
            watcher.started(result);
            if (result.schema().size() > 0) {
                Rows rows = new Rows(result, out);
                format.print(rows, zone, out);
                count = OptionalLong.of(rows.count());
            }
        } finally {
            running = null;
            watcher.ended();
            out.flush();
        }
        watcher.succeeded(count, Duration.ofNanos(System.nanoTime() - start));
    }
}
