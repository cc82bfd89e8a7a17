package dev.troupe.conformance.logic;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file of the suite, without the records that are only for other databases. */
record Script(String name, List<Step> steps) {
    /** An insert of one row, apart from its values. */
    private static final Pattern INSERT = Pattern.compile("(INSERT INTO \\w+ ?(?:\\([\\w,]*\\) )?VALUES ?)(\\(.*\\))");

    sealed interface Step {
        String sql();
    }

    record Command(String sql, boolean succeeds) implements Step {}

    /**
     * A query and its answer.
     *
     * @param types a letter for each column: I for integer, R for real, T for text
     * @param expected a value on each line, or one line with their count and hash
     */
    record Query(String sql, String types, String order, List<String> expected) implements Step {}

    static Script read(JarFile jar, String name) throws IOException {
        List<Step> steps = new ArrayList<>();
        try (BufferedReader reader = new BufferedReader(
                new InputStreamReader(jar.getInputStream(jar.getEntry(name)), StandardCharsets.UTF_8))) {
            Iterator<String> lines =
                    reader.lines().filter(line -> !line.startsWith("#")).iterator();
            while (lines.hasNext()) {
                List<String> record = new ArrayList<>();
                for (String line = lines.next(); !line.isEmpty(); line = lines.hasNext() ? lines.next() : "") {
                    if (!line.startsWith("skipif ")) {
                        record.add(line);
                    }
                }
                if (record.equals(List.of("halt"))) {
                    break;
                }
                if (!record.isEmpty()) {
                    add(record, steps);
                }
            }
        }
        return new Script(name, steps);
    }

    /** About {@code most} queries, evenly spread, with the commands that they need. A file that mixes the two gives its start. */
    List<Step> sample(int most) {
        List<Step> sample = new ArrayList<>();
        int tail = (int)
                steps.reversed().stream().takeWhile(Query.class::isInstance).count();
        int left = most;
        for (Step step : steps.subList(0, steps.size() - tail)) {
            sample.add(step);
            if (step instanceof Query && --left == 0) {
                return sample;
            }
        }
        for (int i = 0; i < tail; i += Math.ceilDiv(tail, left)) {
            sample.add(steps.get(steps.size() - tail + i));
        }
        return sample;
    }

    private static void add(List<String> record, List<Step> steps) {
        String[] head = record.getFirst().split(" ", -1);
        int rule = record.contains("----") ? record.indexOf("----") : record.size();
        String sql = String.join("\n", record.subList(1, rule));
        if (head[0].equals("query")) {
            steps.add(new Query(
                    sql,
                    head[1],
                    head.length > 2 ? head[2] : "nosort",
                    record.subList(Math.min(rule + 1, record.size()), record.size())));
        } else if (head[0].equals("statement")) {
            Command command = new Command(sql, head[1].equals("ok"));
            // Each statement is a commit and a file, and some scripts insert thousands of rows one by one.
            Matcher insert = INSERT.matcher(sql);
            if (command.succeeds()
                    && insert.matches()
                    && !steps.isEmpty()
                    && steps.getLast() instanceof Command(String before, boolean succeeds)
                    && succeeds
                    && before.startsWith(insert.group(1))) {
                steps.set(steps.size() - 1, new Command(before + ", " + insert.group(2), true));
            } else {
                steps.add(command);
            }
        }
    }
}
