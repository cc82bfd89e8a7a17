package dev.troupe.conformance;

import static dev.troupe.functions.array;
import static dev.troupe.functions.col;
import static dev.troupe.functions.lit;
import static dev.troupe.functions.map;
import static dev.troupe.functions.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.Column;
import dev.troupe.DataFrame;
import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.Window;
import dev.troupe.functions;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each method of {@code functions} must run, with some of a few sample arguments. No error counts as success. */
class FunctionMethodsTest {
    private static final int MOST_TRIALS = 2_000;
    private static final Column NULL = lit(null);
    private static final List<Column> COLUMNS = List.of(
            NULL,
            lit(1),
            col("id"),
            lit("day"),
            lit(true),
            array(lit(1)),
            map(lit(1), lit(1)),
            array(struct(lit(1), lit(1))),
            array(array(lit(1))),
            lit("a INT"),
            lit("utf-8"),
            lit("9"));

    private static final Map<Class<?>, List<?>> SAMPLES = Map.of(
            Column.class, COLUMNS,
            Column[].class,
                    Stream.concat(
                                    COLUMNS.stream().map(column -> new Column[] {column, column}),
                                    COLUMNS.stream().map(column -> new Column[] {column}))
                            .toList(),
            String.class, List.of("id", "yyyy", "utf-8", "UTC", "day", "1 day", "1 hour", "a INT"),
            String[].class, List.of(new String[0], new String[] {"id"}),
            int.class, List.of(1, 2, 256),
            long.class, List.of(1L),
            double.class, List.of(0.1),
            boolean.class, List.of(true),
            Object.class, List.of(1));

    /** The places where a call may stand. */
    private static final List<BiFunction<DataFrame, Column, DataFrame>> USES = List.of(
            (rows, call) -> rows.select(call),
            (rows, call) -> rows.select(call.over(Window.orderBy("id"))),
            (rows, call) -> rows.rollup("id").agg(call),
            (rows, call) -> rows.orderBy(call));

    @Test
    void everyMethodOfFunctionsNamesAFunctionThatExists() {
        try (Session troupe = Troupe.builder().open()) {
            // Methods that take lambdas, types, DataFrames or the name of a function have tests of their own.
            List<Method> methods = Stream.of(functions.class.getMethods())
                    .filter(method -> method.getReturnType() == Column.class
                            && SAMPLES.keySet().containsAll(List.of(method.getParameterTypes())))
                    .filter(method -> !method.getName().matches("call_function|call_udf|callUDF|raise_error"))
                    .toList();

            assertThat(methods).hasSizeGreaterThan(450);
            assertThat(methods.stream()
                            .filter(method -> arguments(List.of(method.getParameterTypes()))
                                    .limit(MOST_TRIALS)
                                    .noneMatch(arguments -> runs(method, arguments, troupe.range(1)))))
                    .as("methods that run with no sample")
                    .isEmpty();
            assertThatThrownBy(() -> troupe.range(1)
                            .select(functions.raise_error(lit("on purpose")))
                            .collectAsList())
                    .hasMessageContaining("on purpose");
        }
    }

    private static Stream<List<Object>> arguments(List<Class<?>> types) {
        return types.isEmpty()
                ? Stream.of(List.of())
                : arguments(types.subList(0, types.size() - 1))
                        .flatMap(before -> SAMPLES.get(types.getLast()).stream()
                                .map(last -> Stream.<Object>concat(before.stream(), Stream.of(last))
                                        .toList()));
    }

    private static boolean runs(Method method, List<Object> arguments, DataFrame rows) {
        method.setAccessible(true);
        for (BiFunction<DataFrame, Column, DataFrame> use : USES) {
            try {
                use.apply(rows, (Column) method.invoke(null, arguments.toArray()))
                        .collectAsList();
                return true;
            } catch (TroupeException e) {
                assertThat(e.code()).as("%s of %s: %s", method, arguments, e).isNotEqualTo(ErrorCode.INTERNAL_ERROR);
            } catch (ReflectiveOperationException e) {
                assertThat(e).as("%s of %s", method, arguments).hasCauseInstanceOf(TroupeException.class);
            }
        }
        return false;
    }
}
