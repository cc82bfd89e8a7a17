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
import java.util.function.Predicate;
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
record CorpusFile(Path path, List<Block> blocks, boolean expressionsOnly) {
    record Block(int line, String sql, boolean ordered, List<String> expected) {}

    static CorpusFile read(Path path) throws IOException {
        List<String> lines = Files.readAllLines(path);
        List<Block> blocks = new ArrayList<>();
        int start = 0;
        for (int rule = 0; rule < lines.size(); rule++) {
            if (lines.get(rule).equals("----") || lines.get(rule).equals("---- ordered")) {
                List<String> expected = lines.subList(rule + 1, lines.size()).stream()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                blocks.add(new Block(
                        rule,
                        String.join("\n", lines.subList(start, rule)),
                        lines.get(rule).endsWith("ordered"),
                        expected));
                rule += expected.size();
                start = rule + 1;
            }
        }
        return new CorpusFile(path, blocks, lines.contains("-- expressions only"));
    }

    /** Runs the blocks whose statement is {@code wanted}, and describes each one whose outcome is not the expected one. */
    List<String> mismatches(Session session, Path directory, Predicate<String> wanted) {
        List<String> mismatches = new ArrayList<>();
        for (Block block : blocks) {
            String sql = block.sql().replace("${dir}", directory.toString());
            if (!wanted.test(sql)) {
                continue;
            }
            List<String> actual;
            boolean matches;
            try {
                actual = rows(session, sql, block.ordered());
                matches = actual.equals(block.expected());
            } catch (TroupeException e) {
                actual = List.of(e.getMessage());
                matches = block.expected().equals(List.of("ERROR " + e.code()))
                        || (block.expected().equals(List.of("ERROR")) && e.code() != ErrorCode.INTERNAL_ERROR);
            }
            if (!matches) {
                mismatches.add("%s:%d: %s%n  expected %s%n  but got  %s%n"
                        .formatted(path.getFileName(), block.line(), block.sql().strip(), block.expected(), actual));
            }
        }
        return mismatches;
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
