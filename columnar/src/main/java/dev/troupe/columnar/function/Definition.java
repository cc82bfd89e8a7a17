package dev.troupe.columnar.function;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All there is to one scalar function: its {@link Signature}, how its calls are bound, and its kernel.
 *
 * <p>A function either {@link #takes} fixed types or {@link #binds} its calls itself. One that binds to other
 * expressions needs no kernel. Unless it says otherwise, a function gives NULL exactly when an argument is NULL, and
 * cannot fail.
 */
public final class Definition {
    private Signature signature;
    private boolean deterministic = true;
    private List<DataType> parameters = List.of();
    private DataType result = Primitive.VOID;
    private boolean strict = true;
    private boolean makesNulls;
    private int firstLambda = Integer.MAX_VALUE;
    private boolean canFail;
    private @Nullable Function<Arguments, Expression> binder;
    private @Nullable Function<Call, Kernel> kernels;
    private @Nullable RowFunction rowFunction;
    private @Nullable Kernel statelessKernel;

    private Definition(Signature signature) {
        this.signature = signature;
    }

    /** A function with a usage line such as {@code f(a, b[, c])} or {@code f(a[, ...])}. */
    public static Definition function(String usage, String description) {
        return new Definition(Signature.of(usage, description));
    }

    /** A function that only other definitions can call. */
    public static Definition internal(String usage) {
        return function(usage, "");
    }

    /** An operator, whose {@code form} is the usage line that it would have as a function. */
    public static Definition operator(String form, String usage, String description) {
        return new Definition(Signature.of(form, description).writtenAs(usage));
    }

    public Signature signature() {
        return signature;
    }

    boolean isInternal() {
        return signature.description().isEmpty();
    }

    public Definition alias(String... aliases) {
        signature = signature.alias(aliases);
        return this;
    }

    /** Equal arguments may give different results. */
    public Definition isRandom() {
        deterministic = false;
        return this;
    }

    /** The types to which arguments are converted. The last stands for all further arguments. */
    public Definition takes(DataType... types) {
        parameters = List.of(types);
        return this;
    }

    public Definition returns(DataType type) {
        result = type;
        return this;
    }

    public Definition binds(Function<Arguments, Expression> custom) {
        binder = custom;
        return this;
    }

    /** Its arguments from this index on are lambdas. A value there is a lambda that ignores its parameters. */
    public Definition takesLambdasFrom(int index) {
        firstLambda = index;
        return this;
    }

    public Definition canFail() {
        canFail = true;
        return this;
    }

    public Definition makesNulls() {
        makesNulls = true;
        return this;
    }

    /** The kernel also sees rows with NULL arguments. */
    public Definition seesNulls() {
        strict = false;
        return this;
    }

    /** A kernel made for each call, which may depend on its types and constants. */
    public Definition kernel(Function<Call, Kernel> factory) {
        kernels = factory;
        return this;
    }

    public Definition rows(RowFunction function) {
        rowFunction = function;
        return this;
    }

    /** A row function made for each call, which may depend on its types and constants, and keep state. */
    public Definition rowsFor(Function<Call, RowFunction> factory) {
        return kernel(call -> Kernel.rows(call, factory.apply(call)));
    }

    /** The whole definition of a function that is another, with NULL for the rows which that one rejects. */
    public Definition attempts(String function) {
        return binds(arguments -> switch (arguments.bindAs(function)) {
            case Expression same when arguments.values().contains(same) -> same;
            case Call call -> call.lenient();
            case Cast cast -> new Cast(cast.value(), cast.type(), true, cast.zone(), cast.origin());
            case Expression other -> other;
        });
    }

    public Definition longs(LongUnaryOperator function) {
        statelessKernel = Kernel.longs(function);
        return this;
    }

    /** The whole signature and kernel of a function from DOUBLE to DOUBLE. */
    public Definition doubles(DoubleUnaryOperator function) {
        statelessKernel = Kernel.doubles(function);
        return takes(Primitive.DOUBLE).returns(Primitive.DOUBLE);
    }

    Expression bind(String name, List<Expression> values, List<Lambda.Unbound> lambdas, CallContext context) {
        if (firstLambda == Integer.MAX_VALUE && !lambdas.isEmpty()) {
            throw Coercion.mismatch("`" + name + "` takes no lambda.", context);
        }
        signature.checkCount(name, values.size() + lambdas.size(), context.origin());
        Arguments arguments = values.size() <= firstLambda
                ? new Arguments(this, values, lambdas, context)
                : new Arguments(
                        this,
                        values.subList(0, firstLambda),
                        Stream.concat(values.stream().skip(firstLambda).map(Lambda::constant), lambdas.stream())
                                .toList(),
                        context);
        return binder != null ? binder.apply(arguments) : arguments.call(result, arguments.as(parameters));
    }

    Call.Traits traits(boolean fails) {
        return new Call.Traits(strict, makesNulls, canFail || fails, deterministic);
    }

    Kernel kernelFor(Call call) {
        if (rowFunction != null) {
            return Kernel.rows(call, rowFunction);
        }
        return kernels != null ? kernels.apply(call) : Objects.requireNonNull(statelessKernel, signature.usage());
    }
}
