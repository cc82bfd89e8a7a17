package dev.troupe;

import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Every failure that Troupe reports: a stable code, what went wrong, and where the user asked for it. */
public final class TroupeException extends RuntimeException {
    private final ErrorCode code;
    private final String problem;
    private final Origin origin;

    public TroupeException(ErrorCode code, String problem) {
        this(code, problem, Origin.UNKNOWN, null);
    }

    public TroupeException(ErrorCode code, String problem, Origin origin) {
        this(code, problem, origin, null);
    }

    public TroupeException(ErrorCode code, String problem, Origin origin, @Nullable Throwable cause) {
        super(
                "[%s] %s (SQLSTATE %s)\n%s"
                        .formatted(code, problem, code.sqlState(), origin.describe())
                        .strip(),
                cause);
        this.code = code;
        this.problem = problem;
        this.origin = origin;
    }

    /** The failure itself if it is Troupe's own, and otherwise an error that wraps it. */
    public static TroupeException from(Throwable failure) {
        return switch (failure) {
            case TroupeException known -> known;
            case CompletionException wrapper when wrapper.getCause() != null -> from(wrapper.getCause());
            case OutOfMemoryError error ->
                new TroupeException(
                        ErrorCode.OUT_OF_MEMORY,
                        "The JVM ran out of memory. Give it a larger heap.",
                        Origin.UNKNOWN,
                        error);
            case StackOverflowError error ->
                new TroupeException(ErrorCode.LIMIT_EXCEEDED, "The query is nested too deeply.", Origin.UNKNOWN, error);
            default -> new TroupeException(ErrorCode.INTERNAL_ERROR, failure.toString(), Origin.UNKNOWN, failure);
        };
    }

    public ErrorCode code() {
        return code;
    }

    public String sqlState() {
        return code.sqlState();
    }

    /** The message without its code and place. */
    public String problem() {
        return problem;
    }

    public Origin origin() {
        return origin;
    }

    /** This failure placed at {@code place}, unless it already has a place. */
    public TroupeException at(Origin place) {
        return origin.describe().isEmpty() ? new TroupeException(code, problem, place, getCause()) : this;
    }
}
