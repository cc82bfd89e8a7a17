package dev.troupe.conformance.golden;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.conformance.golden.GoldenFile.Entry;
import dev.troupe.conformance.golden.GoldenFile.Kind;
import dev.troupe.conformance.golden.Verdict.Outcome;
import dev.troupe.spi.Result;
import dev.troupe.text.RowText;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the statements of one golden file in a new, empty warehouse, and judges each. */
final class Replay {
    private static final Pattern SPARK_SETTING =
            Pattern.compile("(?is)(re)?set\\s+spark\\.(?!sql\\.session\\.timeZone).*");
    private static final Pattern SPARK_ZONE = Pattern.compile("(?i)spark\\.sql\\.session\\.timeZone");

    private static final Pattern END_OF_ORDER =
            Pattern.compile("(?i)(?=(\\bLIMIT\\s+\\d+\\s*)?(\\bOFFSET\\s+\\d+\\s*)?\\z)");

    /** Doubles may differ by this share, since the order of additions is not fixed. */
    private static final double ROUNDING = 1e-13;

    private final GoldenFile file;
    private final Session session;
    private final Set<String> fixtures = new HashSet<>();

    private Replay(GoldenFile file, Session session) {
        this.file = file;
        this.session = session;
    }

    static List<Verdict> run(GoldenFile file, Set<Integer> unjudged) {
        try (Session session = Troupe.builder()
                .config(Setting.TIME_ZONE.key(), "America/Los_Angeles")
                .open()) {
            Replay replay = new Replay(file, session);
            List<Verdict> verdicts = new ArrayList<>();
            for (Entry entry : file.entries()) {
                if (!SPARK_SETTING.matcher(entry.sql()).matches()) {
                    Verdict verdict = replay.judge(entry);
                    if (!unjudged.contains(entry.number())) {
                        verdicts.add(verdict);
                    }
                }
            }
            return verdicts;
        }
    }

    private Verdict judge(Entry entry) {
        try {
            Fixtures.supply(entry.sql(), session, fixtures);
            String sql = SPARK_ZONE.matcher(entry.sql()).replaceAll(Setting.TIME_ZONE.key());
            try (Result result = session.execute(sql, Map.of())) {
                return compare(entry, result.schema(), lines(result));
            }
        } catch (TroupeException e) {
            Outcome outcome = e.code() == ErrorCode.INTERNAL_ERROR
                    ? Outcome.OTHER_ERROR
                    : entry.kind() == Kind.FAILURE
                            ? Outcome.RIGHTLY_REJECTED
                            : e.code() == ErrorCode.UNSUPPORTED_FEATURE ? Outcome.NOT_SUPPORTED : Outcome.OTHER_ERROR;
            return new Verdict(file.name(), entry, outcome, e.code() + " " + e.problem());
        } catch (RuntimeException | AssertionError e) {
            return new Verdict(
                    file.name(),
                    entry,
                    Outcome.OTHER_ERROR,
                    e + " at " + Stream.of(e.getStackTrace()).limit(3).toList());
        }
    }

    private List<String> lines(Result result) {
        ZoneId zone = session.settings().get(Setting.TIME_ZONE);
        List<String> lines = new ArrayList<>();
        for (Row row = result.next(); row != null; row = result.next()) {
            // Spark's suite masks what looks like the id of an expression.
            lines.add(String.join("\t", RowText.cells(row, zone, "NULL")).replaceAll("#\\d+", "#x"));
        }
        return lines;
    }

    private Verdict compare(Entry entry, StructType schema, List<String> rows) {
        String output = text(entry.isOrdered() ? rows : rows.stream().sorted().toList());
        Outcome outcome;
        if (entry.kind() == Kind.FAILURE) {
            outcome = Outcome.WRONGLY_ACCEPTED;
        } else if (entry.kind() == Kind.COMMAND || entry.sql().regionMatches(true, 0, "set ", 0, 4)) {
            outcome = Outcome.MATCH;
        } else if (agree(entry.output(), output, schema)) {
            outcome = hasSchema(entry, schema) ? Outcome.MATCH : Outcome.OTHER_SCHEMA;
        } else if (agree(sorted(entry.output()), sorted(output), schema)) {
            outcome = !entry.isOrdered()
                    ? Outcome.MATCH
                    : differsOnlyInTies(entry, schema) ? Outcome.OTHER_TIES : Outcome.OTHER_ORDER;
        } else {
            outcome = Outcome.DIFFERENT_VALUE;
        }
        return new Verdict(file.name(), entry, outcome, outcome == Outcome.OTHER_SCHEMA ? text(schema) : output);
    }

    /**
     * Sorts the ties by all columns, once upwards and once downwards. Wherever both results have had the same rows so far, a
     * run of ties ends, and Spark's result must have had those rows too.
     */
    private boolean differsOnlyInTies(Entry entry, StructType schema) {
        List<String> upwards = withTiesSorted(entry, schema, "ASC");
        List<String> downwards = withTiesSorted(entry, schema, "DESC");
        List<String> expected = entry.output().lines().toList();
        return IntStream.range(1, expected.size()).allMatch(rows -> {
            String ours = sorted(text(upwards.subList(0, rows)));
            return !ours.equals(sorted(text(downwards.subList(0, rows))))
                    || agree(sorted(text(expected.subList(0, rows))), ours, schema);
        });
    }

    private List<String> withTiesSorted(Entry entry, StructType schema, String direction) {
        String keys = IntStream.rangeClosed(1, schema.size())
                .mapToObj(column -> ", " + column + " " + direction)
                .collect(Collectors.joining("", "\n", "\n"));
        try (Result result = session.execute(END_OF_ORDER.matcher(entry.sql()).replaceFirst(keys), Map.of())) {
            return lines(result);
        }
    }

    private static boolean hasSchema(Entry entry, StructType schema) {
        return entry.schema().equals(text(schema));
    }

    private static String text(StructType schema) {
        return schema.fields().stream()
                .map(field -> field.name() + ":"
                        + field.dataType().sql().toLowerCase(Locale.ROOT).replaceAll("([:,]) ", "$1"))
                .collect(Collectors.joining(",", "struct<", ">"));
    }

    private static String text(List<String> lines) {
        return String.join("\n", lines).stripTrailing();
    }

    private static String sorted(String text) {
        return text(text.lines().map(String::stripTrailing).sorted().toList());
    }

    private static boolean agree(String expected, String actual, StructType schema) {
        if (expected.equals(actual)) {
            return true;
        }
        String[] wanted = expected.split("[\t\n]", -1);
        String[] found = actual.split("[\t\n]", -1);
        return wanted.length == found.length
                && schema.size() > 0
                && expected.lines().count() == actual.lines().count()
                && IntStream.range(0, found.length)
                        .allMatch(i -> wanted[i].equals(found[i])
                                || (schema.field(i % schema.size()).dataType() == Primitive.DOUBLE
                                        && areClose(wanted[i], found[i])));
    }

    private static boolean areClose(String expected, String actual) {
        try {
            double wanted = Double.parseDouble(expected);
            return Double.isFinite(wanted)
                    && wanted != 0
                    && expected.contains(".")
                    && Math.abs(wanted - Double.parseDouble(actual)) <= ROUNDING * Math.abs(wanted);
        } catch (NumberFormatException _) {
            return false;
        }
    }
}
