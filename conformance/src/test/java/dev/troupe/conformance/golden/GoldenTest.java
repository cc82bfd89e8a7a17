package dev.troupe.conformance.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.conformance.golden.GoldenFile.Kind;
import dev.troupe.conformance.golden.Verdict.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Replays the golden results of Spark's own SQL tests. No statement may give another value or order than Spark's, but for
 * those in differences.txt, and no file may pass fewer statements than counts.txt holds for it.
 *
 * <p>{@code -Dgolden=cast,subquery/.*} runs only these files, listed or not, and prints what does not pass.
 * {@code -Dgolden.show=OTHER_SCHEMA,NOT_SUPPORTED} prints these outcomes instead, and {@code -Dgolden.raise} raises
 * the counts.
 */
class GoldenTest {
    private static final Path DATA = Path.of("src", "test", "golden");
    private static final Path COUNTS = DATA.resolve("counts.txt");
    private static final int MOST_DIFFERENCES = 15;

    @Test
    void givesSparksResults() throws IOException {
        Map<String, Set<Integer>> listed = new LinkedHashMap<>();
        for (List<String> line : lines(DATA.resolve("files.txt"))) {
            listed.put(
                    line.getFirst(), line.stream().skip(1).map(Integer::valueOf).collect(Collectors.toSet()));
        }
        List<Verdict> verdicts = chosen(listed.keySet()).parallelStream()
                .flatMap(name -> Replay.run(GoldenFile.read(name), listed.getOrDefault(name, Set.of())).stream())
                .toList();
        report(verdicts);

        Map<String, Long> passed = verdicts.stream()
                .filter(verdict -> listed.containsKey(verdict.file()))
                .collect(Collectors.groupingBy(
                        Verdict::file,
                        TreeMap::new,
                        Collectors.summingLong(verdict -> verdict.outcome().passes() ? 1 : 0)));
        Map<String, Long> held = lines(COUNTS).stream()
                .collect(Collectors.toMap(List::getFirst, line -> Long.valueOf(line.get(1)), Math::max, TreeMap::new));
        if (System.getProperty("golden.raise") != null) {
            passed.forEach((file, count) -> held.merge(file, count, Math::max));
            Files.write(
                    COUNTS,
                    held.entrySet().stream()
                            .map(count -> count.getKey() + " " + count.getValue())
                            .toList());
        }
        Set<String> permitted = lines(DATA.resolve("differences.txt")).stream()
                .map(line -> line.get(0) + " " + line.get(1))
                .collect(Collectors.toSet());

        assertThat(permitted).hasSizeLessThanOrEqualTo(MOST_DIFFERENCES);
        assertThat(passed.keySet().stream().filter(file -> passed.get(file) < held.getOrDefault(file, 0L)))
                .as("files that pass fewer statements than they did")
                .isEmpty();
        assertThat(verdicts.stream()
                        .filter(verdict -> listed.containsKey(verdict.file()))
                        .filter(verdict -> verdict.outcome() == Outcome.DIFFERENT_VALUE
                                || verdict.outcome() == Outcome.OTHER_ORDER)
                        .map(Verdict::id)
                        .filter(id -> !permitted.contains(id)))
                .as("statements that give a different value or order")
                .isEmpty();
    }

    private static List<String> chosen(Set<String> listed) {
        return Stream.of(System.getProperty("golden", ".*").split(",", -1))
                .flatMap(pattern -> pattern.contains("*")
                        ? listed.stream().filter(name -> name.matches(pattern))
                        : Stream.of(pattern))
                .distinct()
                .toList();
    }

    private static void report(List<Verdict> verdicts) {
        String shown = System.getProperty("golden.show");
        for (Verdict verdict : verdicts) {
            if (shown != null
                    ? shown.contains(verdict.outcome().name())
                    : System.getProperty("golden") != null && !verdict.outcome().passes()) {
                System.out.println(verdict.describe());
            }
        }
        Map<Kind, Map<Outcome, Long>> totals = verdicts.stream()
                .collect(Collectors.groupingBy(
                        verdict -> verdict.entry().kind(),
                        TreeMap::new,
                        Collectors.groupingBy(Verdict::outcome, TreeMap::new, Collectors.counting())));
        totals.forEach((kind, outcomes) -> System.out.printf(
                "%s %d: %s%n",
                kind, outcomes.values().stream().mapToLong(Long::longValue).sum(), outcomes));
    }

    /** The words of each line that is not empty or a comment. */
    private static List<List<String>> lines(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> List.of(line.strip().split("\\s+")))
                .toList();
    }
}
