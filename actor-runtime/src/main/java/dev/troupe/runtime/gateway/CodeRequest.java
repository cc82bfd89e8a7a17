package dev.troupe.runtime.gateway;

import dev.troupe.runtime.code.Artifact;
import java.util.List;
import java.util.Set;

/** How a client's files reach its node. */
sealed interface CodeRequest extends Request {
    /** Answered by {@link Terms}. */
    record GetTerms() implements CodeRequest {}

    /** Answered by a {@link Boolean}: whether the node has the file already. */
    record Has(Artifact file) implements CodeRequest {}

    /** The next bytes of a file. Answered by {@link Request.Done}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Upload(Artifact file, long offset, byte[] bytes) implements CodeRequest {}

    /** Adds uploaded jars to the code of closures with this key, for the rest of the session. Answered by {@link Request.Done}. */
    record Use(String key, List<Artifact> jars) implements CodeRequest {}

    /** The largest file that the node takes, and the labels of the jars on its own class path. */
    record Terms(long limit, Set<String> libraries) {}
}
