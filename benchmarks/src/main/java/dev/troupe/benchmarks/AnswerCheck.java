package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Outcome;
import dev.troupe.benchmarks.peer.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks Troupe's answers against Spark's, which are kept beside the data so that a run without Spark is checked too.
 * Where the two differ, Spark is asked once which rows tie, and that is kept as well.
 */
final class AnswerCheck {
    private final Contender.Setup setup;
    private final Launcher launcher;
    private final Map<String, String> queries;
    private final Map<Contender, Outcome> outcomes;
    private final Path file;

    /** Spark's answers, by the text of the query. */
    private final Map<String, Outcome.Runs> kept = new HashMap<>();

    AnswerCheck(Contender.Setup setup, Launcher launcher, Map<String, String> queries, Map<Contender, Outcome> outcomes)
            throws IOException {
        this.setup = setup;
        this.launcher = launcher;
        this.queries = queries;
        this.outcomes = outcomes;
        file = setup.data().directory().resolve("spark-answers.bin");
        if (Files.exists(file)) {
            kept.putAll(Peer.read(file, Outcome.class).queries());
        }
        Outcome spark = outcomes.get(Contender.SPARK);
        if (spark != null) {
            keep(queries, spark);
        }
    }

    /** A sentence for each of Troupe's answers that Spark could not have given. */
    List<String> wrongAnswers() throws IOException, InterruptedException {
        List<Doubt> doubts = doubts();
        Map<String, String> unknown = new LinkedHashMap<>();
        doubts.stream()
                .flatMap(doubt ->
                        Stream.of(doubt.ties().ascending(), doubt.ties().descending()))
                .filter(text -> !kept.containsKey(text))
                .forEach(text -> unknown.put(text, text));
        if (!unknown.isEmpty()) {
            System.err.println("Asking Spark which rows tie ...");
            keep(unknown, launcher.run(Contender.SPARK.job(setup, unknown, 1)));
        }
        return doubts.stream()
                .flatMap(doubt -> doubt
                        .ties()
                        .difference(
                                answer(doubt.ties().ascending()),
                                answer(doubt.ties().descending()),
                                doubt.answer(),
                                Answers.EXACT)
                        .map(difference -> "WRONG: " + doubt.label() + ": " + difference)
                        .stream())
                .distinct()
                .toList();
    }

    String whatWasChecked() {
        int checked = checked().size();
        return checked == 0 || outcomes.keySet().stream().noneMatch(Contender::isTroupe)
                ? "No answers were checked: that takes Troupe, and Spark in this run or an earlier one."
                : "In every round, Troupe gave Spark's answers to the %d of %d queries that Spark has run, but for the order of ties."
                        .formatted(checked, queries.size());
    }

    /** An answer that is not Spark's row for row. */
    private record Doubt(String label, List<List<@Nullable Object>> answer, Ties ties) {}

    private List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>();
        outcomes.forEach((contender, outcome) -> checked().forEach((name, text) -> {
            List<List<@Nullable Object>> expected = answer(text);
            for (List<List<@Nullable Object>> answer : outcome.of(name).answers()) {
                if (contender.isTroupe()
                        && Answers.EXACT.difference(expected, answer).isPresent()) {
                    doubts.add(new Doubt(contender.title() + ", " + name, answer, new Ties(text, expected)));
                }
            }
        }));
        return doubts;
    }

    private Map<String, String> checked() {
        Map<String, String> checked = new LinkedHashMap<>(queries);
        checked.values().retainAll(kept.keySet());
        return checked;
    }

    private List<List<@Nullable Object>> answer(String text) {
        return Objects.requireNonNull(kept.get(text)).answers().getFirst();
    }

    private void keep(Map<String, String> asked, Outcome spark) throws IOException {
        asked.forEach((name, text) -> kept.put(text, spark.of(name)));
        Path next = Files.createTempFile(setup.data().directory(), "answers", ".tmp");
        Peer.write(new Outcome(kept, 0), next);
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
