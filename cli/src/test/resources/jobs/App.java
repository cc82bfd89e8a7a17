import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.types.DataTypes;
import dev.troupe.udf.UDF1;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A program that no node has. The test compiles it with different values of FACTOR.
 *
 * <p>Its arguments are steps: sum, fail, exit-on-worker, signal=FILE and await=FILE. Before them, connect=URL.
 */
public class App {
    static final int FACTOR = 2;

    record Price(long cents) implements Serializable {
        long of(long quantity) {
            return cents * quantity * FACTOR;
        }
    }

    public record Total(long amount, long processes) {}

    static class OutOfStock extends RuntimeException {
        OutOfStock(String item) {
            super("No more " + item);
        }
    }

    public static void main(String[] steps) throws Exception {
        Price price = new Price(5);
        try (Session troupe = steps[0].startsWith("connect=") ? Troupe.connect(value(steps[0])) : Troupe.builder().open()) {
            troupe.udf().register("cost", (UDF1<Long, Long>) id -> price.of(id), DataTypes.LongType);
            troupe.udf().register("pid", (UDF1<Long, Long>) id -> ProcessHandle.current().pid(), DataTypes.LongType);
            for (String step : steps) {
                switch (step.split("=")[0]) {
                    case "sum" -> System.out.println(troupe.sql(
                                    "SELECT sum(cost(id)) AS amount, count(DISTINCT pid(id)) AS processes FROM range(1000000)")
                            .collectAs(Total.class)
                            .getFirst());
                    case "fail" -> throw new OutOfStock("tea");
                    case "exit-on-worker" -> exitOnWorker(troupe);
                    case "signal" -> Files.createFile(Path.of(value(step)));
                    case "await" -> {
                        while (Files.notExists(Path.of(value(step)))) {
                            Thread.sleep(50);
                        }
                    }
                    default -> {}
                }
            }
        }
    }

    private static void exitOnWorker(Session troupe) {
        UDF1<Long, Long> quit = id -> {
            System.exit(3);
            return id;
        };
        troupe.udf().register("quit", quit, DataTypes.LongType);
        try {
            troupe.sql("SELECT sum(quit(id)) FROM range(1000000)").show();
        } catch (RuntimeException e) {
            System.out.println(e.getMessage());
        }
    }

    private static String value(String step) {
        return step.substring(step.indexOf('=') + 1);
    }
}
