package dev.troupe.conformance.logic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.JarURLConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Runs {@code -Dlogic.queries} queries from each of {@code -Dlogic.files} files of each family, among the files whose
 * names {@code -Dlogic.only} is found in.
 */
class SqlLogicTest {
    private static final Pattern ONLY = Pattern.compile(
            System.getProperty("logic.only", "select1|random/(aggregates|groupby|select)/|commute/10/"));
    private static final int FILES = Integer.getInteger("logic.files", 1);
    private static final int QUERIES = Integer.getInteger("logic.queries", 40);

    @Test
    void givesSqlitesAnswers() throws IOException, SQLException {
        Map<Outcome, Integer> totals = new EnumMap<>(Outcome.class);
        List<String> faulty = new ArrayList<>();
        JarFile jar = ((JarURLConnection) Objects.requireNonNull(getClass().getResource("/test/select1.test"))
                        .openConnection())
                .getJarFile();
        try (Connection connection = DriverManager.getConnection("jdbc:troupe:");
                Statement statement = connection.createStatement()) {
            for (String name : chosen(jar)) {
                statement.execute("CREATE SCHEMA script");
                connection.setSchema("script");
                ScriptRun run = new ScriptRun(statement, fault -> {
                    System.out.println(name + ": " + fault);
                    faulty.add(name);
                });
                boolean foreign = false;
                for (Script.Step step : Script.read(jar, name).sample(QUERIES)) {
                    switch (step) {
                        case Script.Command command -> {
                            foreign |= ScriptRun.isForeign(command);
                            if (!foreign) {
                                run.run(command);
                            }
                        }
                        case Script.Query query ->
                            totals.merge(foreign ? Outcome.AFTER_FOREIGN_STATEMENT : run.run(query), 1, Integer::sum);
                    }
                }
                connection.setSchema("default");
                statement.execute("DROP SCHEMA script CASCADE");
                System.out.println("Up to " + name + ": " + totals);
            }
        }
        assertThat(totals).containsKey(Outcome.MATCHED);
        assertThat(faulty.stream().distinct()).as("files with mismatches").isEmpty();
    }

    /** Files spread evenly over each family, which is a folder. Each of the files that stand alone is a family. */
    private static List<String> chosen(JarFile jar) {
        Map<String, List<String>> families = jar.stream()
                .map(JarEntry::getName)
                .filter(name -> name.endsWith(".test"))
                .filter(ONLY.asPredicate())
                .sorted()
                .collect(Collectors.groupingBy(
                        name -> name.replaceFirst("(\\d+/)?slt_good_.*", ""), TreeMap::new, Collectors.toList()));
        return families.values().stream()
                .flatMap(names -> IntStream.iterate(
                                0, i -> i < names.size(), i -> i + Math.ceilDiv(names.size(), FILES))
                        .mapToObj(names::get))
                .toList();
    }
}
