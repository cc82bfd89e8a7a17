package dev.troupe.benchmarks.peer;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An engine with some Java programs, which a job calls as {@code @name argument}. Any other text is SQL. */
public record Programs(SqlEngine engine, Map<String, Program> byName) implements SqlEngine {
    /** Work that SQL cannot express. */
    public interface Program {
        /** The answer, by which engines are compared. */
        List<List<@Nullable Object>> run(String argument) throws Exception;
    }

    /** The answer of one value. */
    public static List<List<@Nullable Object>> answer(Object value) {
        return List.of(Collections.<@Nullable Object>singletonList(value));
    }

    /** Has eight threads run {@code client} at once. */
    public static Program eightClients(Program client) {
        return argument -> {
            List<List<@Nullable Object>> answers = new ArrayList<>();
            try (ExecutorService threads = Executors.newCachedThreadPool()) {
                Callable<List<List<@Nullable Object>>> work = () -> client.run(argument);
                for (Future<List<List<@Nullable Object>>> answer : threads.invokeAll(Collections.nCopies(8, work))) {
                    answers.addAll(answer.get());
                }
            }
            return answers;
        };
    }

    @Override
    public List<List<@Nullable Object>> run(String text) throws SQLException {
        if (!text.startsWith("@")) {
            return engine.run(text);
        }
        String[] call = text.substring(1).split(" ", 2);
        try {
            return Objects.requireNonNull(byName.get(call[0]), call[0]).run(call.length > 1 ? call[1] : "");
        } catch (Exception e) {
            throw new SQLException(text, e);
        }
    }

    @Override
    public void close() throws SQLException {
        engine.close();
    }
}
