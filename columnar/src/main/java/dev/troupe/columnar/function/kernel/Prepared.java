package dev.troupe.columnar.function.kernel;

import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a function makes of a text argument, such as a compiled pattern or a time zone. It is made again only when the
 * text changes, and for a constant at once, so that a bad constant fails when the call is bound.
 */
public final class Prepared<T> {
    private final int argument;
    private final Function<String, T> compiler;
    private final Origin origin;
    private final boolean constant;
    private byte[] source = {};
    private @Nullable T compiled;

    /** The compiler refuses a text with a {@link TroupeException}, which is then placed at the call. */
    public Prepared(Call call, int argument, Function<String, T> compiler) {
        this.argument = argument;
        this.compiler = compiler;
        this.origin = call.origin();
        if (call.arguments().get(argument) instanceof Literal(Bytes text, DataType _)) {
            compiled = compile(text.toString());
        }
        constant = compiled != null;
    }

    public T of(Cursor row) {
        if (compiled == null || (!constant && isStale(row.text(argument)))) {
            Text text = row.text(argument);
            compiled = compile(text.toString());
            source = Arrays.copyOfRange(text.data, text.start, text.end);
        }
        return compiled;
    }

    private boolean isStale(Text text) {
        return !Arrays.equals(source, 0, source.length, text.data, text.start, text.end);
    }

    private T compile(String text) {
        try {
            return compiler.apply(text);
        } catch (TroupeException e) {
            throw e.at(origin);
        }
    }
}
