package dev.troupe.conformance.logic;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the steps of one script in an empty schema. A query runs as it is written first, and then as SQLite means it. */
final class ScriptRun {
    private static final Pattern INDEX = Pattern.compile("(?is)(CREATE (UNIQUE )?INDEX|DROP INDEX|REINDEX).*");
    private static final Pattern INTEGER = Pattern.compile("(?<![\\w.'])\\d+(?![\\w.'])");
    /** Spark has no empty list after IN, compares no binary with a number, and wants even a column that is never reached to be grouped. */
    private static final Map<ErrorCode, Pattern> REFUSED = Map.of(
            ErrorCode.PARSE_SYNTAX_ERROR,
            Pattern.compile("IN \\(\\)"),
            ErrorCode.DATATYPE_MISMATCH,
            Pattern.compile("x'\\d+' (NOT )?IN "),
            ErrorCode.MISSING_AGGREGATION,
            Pattern.compile("COALESCE \\( [-+ ]*\\d+,"));

    private static final Pattern FOREIGN =
            Pattern.compile("(CREATE|DROP) TRIGGER|(INSERT OR )?REPLACE|UPDATE \\w+ SET (\\w+)=\\d+, \\3=");
    private static final Pattern IN_AS_VALUE = Pattern.compile("SELECT \\S+ (NOT )?IN \\(SELECT [^()]*\\)");

    private static final int MOST_READINGS = 64;

    private final Statement statement;
    private final Consumer<String> faults;

    private record Attempt(boolean matches, @Nullable ErrorCode failure, String got) {}

    ScriptRun(Statement statement, Consumer<String> faults) {
        this.statement = statement;
        this.faults = faults;
    }

    /** Whether Spark lacks what the command does: triggers, replacing rows, or assigning to a column twice. The rest of its script builds on it. */
    static boolean isForeign(Script.Command command) {
        return FOREIGN.matcher(command.sql()).lookingAt();
    }

    /** Indexes change no answer, and are left out. Columns get the types that SQLite means. */
    void run(Script.Command command) {
        String sql = command.sql();
        if (INDEX.matcher(sql).matches()) {
            return;
        }
        try {
            statement.execute(
                    sql.startsWith("CREATE TABLE")
                            ? sql.replaceAll("\\bTEXT\\b", "STRING").replaceAll("\\bFLOAT\\b", "DOUBLE")
                            : sql);
            if (!command.succeeds()) {
                faults.accept(sql + "\n  should fail");
            }
        } catch (SQLException e) {
            if (command.succeeds()) {
                faults.accept(sql + "\n  " + e.getMessage().lines().findFirst().orElseThrow());
            }
        }
    }

    Outcome run(Script.Query query) {
        Attempt written = attempt(query.sql(), query);
        if (written.matches()) {
            return Outcome.MATCHED;
        }
        Pattern refused = written.failure() == null ? null : REFUSED.get(written.failure());
        if (refused != null && refused.matcher(query.sql()).find()) {
            return Outcome.REFUSED_AS_BY_SPARK;
        }
        if (written.failure() == ErrorCode.CAST_INVALID_INPUT
                && attempt(query.sql().replaceAll("(\\+ )+(?=(\\w+\\.)?col[25])", ""), query)
                        .matches()) {
            return Outcome.PLUS_BEFORE_TEXT;
        }
        if (IN_AS_VALUE.matcher(query.sql()).matches()
                && query.expected().equals(List.of("NULL"))
                && written.got().equals("[0]")) {
            return Outcome.UNKNOWN_IN_IS_FALSE;
        }
        String doubles = query.sql().replace("AS REAL", "AS DOUBLE");
        boolean dividesByZero = false;
        for (String reading : divisions(doubles)) {
            Attempt attempt = reading.equals(query.sql()) ? written : attempt(reading, query);
            if (attempt.matches()) {
                return reading.equals(doubles) ? Outcome.REAL_IS_FLOAT : Outcome.INTEGER_DIVISION;
            }
            if (attempt.failure() == ErrorCode.ARITHMETIC_OVERFLOW) {
                attempt = attempt(widened(reading), query);
                if (attempt.matches()) {
                    return Outcome.INTEGERS_OF_32_BITS;
                }
            }
            dividesByZero |= attempt.failure() == ErrorCode.DIVIDE_BY_ZERO;
        }
        if (dividesByZero) {
            return Outcome.DIVISION_BY_ZERO;
        }
        faults.accept("%s%n  expected %s%n  but got  %s".formatted(query.sql(), query.expected(), written.got()));
        return Outcome.MISMATCHED;
    }

    private Attempt attempt(String sql, Script.Query query) {
        try (ResultSet result = statement.executeQuery(sql)) {
            List<String> values = Answer.of(result, query);
            return new Attempt(values.equals(query.expected()), null, values.toString());
        } catch (SQLException e) {
            TroupeException failure = TroupeException.from(Objects.requireNonNullElse(e.getCause(), e));
            return new Attempt(false, failure.code(), failure.code() + " " + failure.problem());
        }
    }

    /** The text with {@code DIV} for every {@code /}, and then for fewer and fewer, since some may divide reals. */
    private static List<String> divisions(String sql) {
        String[] pieces = sql.split("/", -1);
        int slashes = pieces.length - 1;
        return IntStream.range(0, 1 << Math.min(slashes, 12))
                .boxed()
                .sorted(Comparator.comparingInt(Integer::bitCount))
                .limit(MOST_READINGS)
                .map(kept -> IntStream.range(0, slashes)
                        .mapToObj(i -> pieces[i] + ((kept >> i & 1) == 1 ? "/" : " DIV "))
                        .collect(Collectors.joining("", "", pieces[slashes])))
                .toList();
    }

    private static String widened(String sql) {
        return INTEGER.matcher(sql.replace("AS INTEGER", "AS BIGINT"))
                .replaceAll("$0L")
                .replaceAll("(?<=[\\w)] )(?<!SELECT |ALL |DISTINCT )\\* ", "* 1L * ");
    }
}
