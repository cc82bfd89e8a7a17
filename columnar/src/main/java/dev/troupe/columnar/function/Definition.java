package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All there is to one scalar function: its entry in the reference, how its calls are bound, and its kernel. The name
 * and the number of arguments are read from the usage line, so the reference cannot disagree with them.
 *
 * <p>A function either {@link #takes} fixed types or {@link #binds} its calls itself. One that binds to other
 * expressions needs no kernel. Unless it says otherwise, a function gives NULL exactly when an argument is NULL, and
 * cannot fail.
 */
public final class Definition {
    private final List<String> names = new ArrayList<>();
    private final String usage;
    private final String description;
    private final int fewest;
    private final int most;
    private List<DataType> parameters = List.of();
    private DataType result = Primitive.VOID;
    private boolean strict = true;
    private boolean makesNulls;
    private boolean canFail;
    private @Nullable Function<Arguments, Expression> binder;
    private @Nullable Function<Call, Kernel> kernels;
    private @Nullable RowFunction rowFunction;
    private @Nullable Kernel statelessKernel;

    private Definition(String form, String usage, String description) {
        int open = form.indexOf('(');
        String list = form.substring(open + 1, form.length() - 1);
        int optional = list.indexOf('[');
        names.add(form.substring(0, open));
        fewest = count(optional < 0 ? list : list.substring(0, optional) + list.substring(list.indexOf(']') + 1));
        most = list.contains("...") ? Integer.MAX_VALUE : count(list);
        this.usage = usage;
        this.description = description;
    }

    /** A function with a usage line such as {@code f(a, b[, c])} or {@code f(a[, ...])}. */
    static Definition function(String usage, String description) {
        return new Definition(usage, usage, description);
    }

    /** An operator, whose {@code form} is the usage line that it would have as a function. */
    static Definition operator(String form, String usage, String description) {
        return new Definition(form, usage, description);
    }

    /** The name, then its aliases. */
    public List<String> names() {
        return Collections.unmodifiableList(names);
    }

    public String usage() {
        return usage;
    }

    public String description() {
        return description;
    }

    Definition alias(String... aliases) {
        names.addAll(List.of(aliases));
        return this;
    }

    /** The types to which arguments are converted. The last stands for all further arguments. */
    Definition takes(DataType... types) {
        parameters = List.of(types);
        return this;
    }

    Definition returns(DataType type) {
        result = type;
        return this;
    }

    Definition binds(Function<Arguments, Expression> custom) {
        binder = custom;
        return this;
    }

    Definition canFail() {
        canFail = true;
        return this;
    }

    Definition makesNulls() {
        makesNulls = true;
        return this;
    }

    /** The kernel also sees rows with NULL arguments. */
    Definition seesNulls() {
        strict = false;
        return this;
    }

    /** A kernel made for each call, which may depend on its types and constants. */
    Definition kernel(Function<Call, Kernel> factory) {
        kernels = factory;
        return this;
    }

    Definition rows(RowFunction function) {
        rowFunction = function;
        return this;
    }

    Definition longs(LongUnaryOperator function) {
        statelessKernel = Kernel.longs(function);
        return this;
    }

    /** The whole signature and kernel of a function from DOUBLE to DOUBLE. */
    Definition doubles(DoubleUnaryOperator function) {
        statelessKernel = Kernel.doubles(function);
        return takes(Primitive.DOUBLE).returns(Primitive.DOUBLE);
    }

    Expression bind(String name, List<Expression> values, CallContext context) {
        if (values.size() < fewest || values.size() > most) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS,
                    "`%s` cannot take %d argument%s. Its form is %s."
                            .formatted(name, values.size(), values.size() == 1 ? "" : "s", usage),
                    context.origin());
        }
        Arguments arguments = new Arguments(this, values, context);
        return binder != null ? binder.apply(arguments) : arguments.call(result, arguments.as(parameters));
    }

    Call.Traits traits(boolean fails) {
        return new Call.Traits(strict, makesNulls, canFail || fails, true);
    }

    Kernel kernelFor(Call call) {
        if (rowFunction != null) {
            return Kernel.rows(call, rowFunction);
        }
        return kernels != null ? kernels.apply(call) : Objects.requireNonNull(statelessKernel, usage);
    }

    private static int count(String list) {
        return list.isEmpty() ? 0 : list.split(",", -1).length;
    }
}
