package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.FLOAT;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.MersenneTwister;
import dev.troupe.columnar.function.kernel.RandomStream;
import dev.troupe.columnar.function.kernel.RowStreams;
import dev.troupe.types.DataType;
import java.security.SecureRandom;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.Stream;

/** Functions that give each row another value. A seed gives Spark's values, where one thread sees all the rows. */
final class RandomFunctions {
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private RandomFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                function("rand([seed])", "A random number from 0 up to 1.")
                        .alias("random")
                        .isRandom()
                        .binds(arguments -> arguments.call(DOUBLE, seed(arguments, 0)))
                        .kernel(call -> {
                            RandomStream random = stream(call, 0);
                            return Kernel.rows(call, row -> row.setReal(random.nextDouble()));
                        }),
                function("randn([seed])", "A random number from the standard normal distribution.")
                        .isRandom()
                        .binds(arguments -> arguments.call(DOUBLE, seed(arguments, 0)))
                        .kernel(call -> {
                            RandomStream random = stream(call, 0);
                            return Kernel.rows(call, row -> row.setReal(random.nextGaussian()));
                        }),
                function(
                                "uniform(low, high[, seed])",
                                "A random number between two constants, which is whole if they are.")
                        .isRandom()
                        .binds(RandomFunctions::uniform),
                function("randstr(length[, seed])", "A random text of letters and digits.")
                        .isRandom()
                        .binds(RandomFunctions::bindText)
                        .kernel(RandomFunctions::text),
                function("uuid([seed])", "A random UUID.")
                        .isRandom()
                        .binds(arguments -> arguments.call(STRING, seed(arguments, 0)))
                        .kernel(RandomFunctions::uuid),
                function("spark_partition_id()", "The number of the stream of rows that this row is in.")
                        .isRandom()
                        .returns(INT)
                        .kernel(call -> {
                            IntSupplier stream = RowStreams.of(call);
                            return Kernel.rows(call, row -> row.set(stream.getAsInt()));
                        }),
                function(
                                "monotonically_increasing_id()",
                                "A number that no other row gets, and that rises within each stream of rows.")
                        .isRandom()
                        .returns(BIGINT)
                        .kernel(RandomFunctions::rowIds));
    }

    private static List<Expression> seed(Arguments arguments, int index) {
        if (arguments.size() <= index) {
            return List.of();
        }
        if (!arguments.type(index).isIntegral() && arguments.type(index) != VOID) {
            throw arguments.mismatch();
        }
        return List.of(new Literal(Objects.requireNonNullElse(arguments.constant(index, BIGINT), 0L), BIGINT));
    }

    private static RandomStream stream(Call call, int index) {
        return new RandomStream(
                call,
                call.arguments().size() > index && call.arguments().get(index) instanceof Literal(Long seed, DataType _)
                        ? seed
                        : new SplittableRandom().nextLong());
    }

    private static Expression uniform(Arguments arguments) {
        if (arguments.constant(0, DOUBLE) == null || arguments.constant(1, DOUBLE) == null) {
            return Literal.nullOf(DOUBLE);
        }
        DataType type = arguments.with(arguments.get(0), arguments.get(1)).commonType();
        if (!type.isNumeric()) {
            throw arguments.mismatch();
        }
        Expression low = arguments.as(0, DOUBLE);
        Expression share = FunctionLibrary.bind("rand", seed(arguments, 2), arguments.context());
        return arguments.cast(
                arguments.bind("+", low, arguments.bind("*", arguments.bind("-", arguments.as(1, DOUBLE), low), share)),
                type == DOUBLE && arguments.type(0) != DOUBLE && arguments.type(1) != DOUBLE ? FLOAT : type);
    }

    private static Expression bindText(Arguments arguments) {
        if (!(Objects.requireNonNullElse(arguments.constant(0, INT), 0L) instanceof Long length) || length < 0) {
            throw arguments.invalid("The length of randstr must be 0 or more.");
        }
        return arguments.call(
                STRING,
                Stream.concat(Stream.of(new Literal(length, INT)), seed(arguments, 1).stream())
                        .toList());
    }

    private static Kernel text(Call call) {
        RandomStream random = stream(call, 1);
        return Kernel.rows(call, row -> {
            int start = row.extend(row.integer(0));
            for (int i = 0; i < row.integer(0); i++) {
                // Not the bounded draw, which would give other letters than Spark's.
                long draw = random.nextInt();
                row.buffer()[start + i] = (byte) ALPHABET.charAt((int) (Math.abs(draw) % ALPHABET.length()));
            }
            row.end();
        });
    }

    private static Kernel uuid(Call call) {
        // Without a seed, the state has far more bits than a UUID, so that streams do not meet.
        RandomGenerator random =
                !call.arguments().isEmpty() && call.arguments().getFirst() instanceof Literal(Long seed, DataType _)
                        ? new MersenneTwister(call, seed)
                        : RandomGeneratorFactory.of("L128X256MixRandom").create(new SecureRandom().generateSeed(48));
        return Kernel.rows(call, row -> {
            long version = (random.nextLong() & ~0xF000L) | 0x4000L;
            long variant = (random.nextLong() & (-1L >>> 2)) | Long.MIN_VALUE;
            row.set(new UUID(version, variant).toString());
        });
    }

    private static Kernel rowIds(Call call) {
        IntSupplier stream = RowStreams.of(call);
        long[] seen = {0};
        return Kernel.rows(call, row -> row.set(((long) stream.getAsInt() << 33) + seen[0]++));
    }
}
