package dev.troupe.conformance;

import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.text.RowText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A file of SQL tests. A block is a statement, a line {@code ----}, and the rows that it must return, up to an empty
 * line. Cells stand between tabs, as Spark's shell prints them, with an empty string as {@code (empty)}. Rows are sorted
 * as text, unless the line is {@code ---- ordered}. {@code ERROR}, perhaps with a code, stands for a failure.
 * {@code ${dir}} in a statement is an empty directory.
 *
 * @param expressionsOnly whether it has the line {@code -- expressions only}, which spares it the runs on a cluster
 */
record CorpusFile(List<Block> blocks, boolean expressionsOnly) {
    record Block(String place, String sql, boolean ordered, List<String> expected) {
        /** Runs the statement, and describes its outcome if that is not the expected one. */
        Optional<String> mismatch(Session session) {
            List<String> actual;
            boolean matches;
            try {
                actual = rows(session, sql, ordered);
                matches = actual.equals(expected);
            } catch (TroupeException e) {
                actual = List.of(e.getMessage());
                matches = expected.equals(List.of("ERROR " + e.code()))
                        || (expected.equals(List.of("ERROR")) && e.code() != ErrorCode.INTERNAL_ERROR);
            }
            return matches
                    ? Optional.empty()
                    : Optional.of(
                            "%s: %s%n  expected %s%n  but got  %s%n".formatted(place, sql.strip(), expected, actual));
        }
    }

    static CorpusFile read(Path path, Path directory) throws IOException {
        List<String> lines = Files.readAllLines(path);
        List<Block> blocks = new ArrayList<>();
        int start = 0;
        for (int rule = 0; rule < lines.size(); rule++) {
            if (lines.get(rule).equals("----") || lines.get(rule).equals("---- ordered")) {
                List<String> expected = lines.subList(rule + 1, lines.size()).stream()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                blocks.add(new Block(
                        path.getFileName() + ":" + rule,
                        String.join("\n", lines.subList(start, rule)).replace("${dir}", directory.toString()),
                        lines.get(rule).endsWith("ordered"),
                        expected));
                rule += expected.size();
                start = rule + 1;
            }
        }
        return new CorpusFile(blocks, lines.contains("-- expressions only"));
    }

    private static List<String> rows(Session session, String sql, boolean ordered) {
        ZoneId zone = session.settings().get(Setting.TIME_ZONE);
        Stream<String> rows = session.sql(sql).collectAsList().stream()
                .map(row -> RowText.cells(row, zone, "NULL").stream()
                        .map(cell -> cell.isEmpty() ? "(empty)" : cell)
                        .collect(Collectors.joining("\t")));
        return (ordered ? rows : rows.sorted()).toList();
    }
}
