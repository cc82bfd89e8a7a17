package dev.troupe.cli;

import dev.troupe.Origin;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.sql.SqlScript;
import dev.troupe.spi.Result;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs statements one after another, and prints their rows. */
final class StatementRunner {
    private final Session session;
    private final Format format;
    private final PrintWriter out;
    private volatile @Nullable Result running;

    StatementRunner(Session session, Format format, PrintWriter out) {
        this.session = session;
        this.format = format;
        this.out = out;
    }

    /** Stops at the first failure, whose place is given within the whole script. */
    void runScript(String script) {
        int searched = 0;
        for (String statement : SqlScript.split(script).all()) {
            int offset = script.indexOf(statement, searched);
            searched = offset + statement.length();
            try {
                run(statement);
            } catch (TroupeException e) {
                if (e.origin() instanceof Origin.SqlText(String sql, int start, int end) && sql.equals(statement)) {
                    throw new TroupeException(
                            e.code(),
                            e.problem(),
                            new Origin.SqlText(script, offset + start, offset + end),
                            e.getCause());
                }
                throw e;
            }
        }
    }

    /** Cancels the statement that is running, from any thread. */
    void cancel() {
        Result result = running;
        if (result != null) {
            result.cancel();
        }
    }

    private void run(String statement) {
        ZoneId zone = session.settings().get(Setting.TIME_ZONE);
        try (Result result = session.execute(statement, Map.of())) {
            running = result;
            if (result.schema().size() > 0) {
                format.print(new Rows(result, out), zone, out);
            }
        } finally {
            running = null;
            out.flush();
        }
    }
}
