package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.runtime.code.Artifact;
import dev.troupe.runtime.code.ArtifactStore;
import dev.troupe.runtime.code.ClassPath;
import dev.troupe.runtime.code.CodeLibrary;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Takes the files of one connection, and keeps its code on offer until it ends. Thread-safe. */
final class ServedCode {
    private final CodeLibrary library;
    private final long limit;
    private final Map<Artifact, ArtifactStore.Draft> drafts = new HashMap<>();
    private boolean closed;

    ServedCode(Services services) {
        library = services.code();
        limit = services.fileLimit();
    }

    synchronized Object handle(CodeRequest request) {
        if (closed) {
            throw new TroupeException(ErrorCode.SESSION_CLOSED, "The session has been closed.");
        }
        return switch (request) {
            case CodeRequest.GetTerms() ->
                new CodeRequest.Terms(
                        limit,
                        ClassPath.jars(ClassLoader.getSystemClassLoader()).stream()
                                .map(ClassPath::label)
                                .collect(Collectors.toSet()));
            case CodeRequest.Has(Artifact file) -> library.store().has(file);
            case CodeRequest.Upload upload -> receive(upload);
            case CodeRequest.Use(String key, List<Artifact> jars) -> {
                library.offer(this, key, jars);
                yield new Request.Done();
            }
        };
    }

    synchronized void close() {
        closed = true;
        drafts.values().forEach(ArtifactStore.Draft::close);
        library.withdraw(this);
    }

    private Request.Done receive(CodeRequest.Upload upload) {
        Artifact file = upload.file();
        Artifact.requireWithin(limit, file.size(), "A file");
        try {
            if (upload.offset() == 0) {
                discard(file);
                drafts.put(file, library.store().draft(file));
            }
            ArtifactStore.Draft draft = drafts.get(file);
            if (draft == null || draft.received() != upload.offset()) {
                throw new IOException("its pieces came out of order");
            }
            if (draft.append(upload.bytes())) {
                discard(file);
            }
            return new Request.Done();
        } catch (IOException e) {
            discard(file);
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "The node cannot store a file: " + e.getMessage() + ".",
                    Origin.UNKNOWN,
                    e);
        }
    }

    private void discard(Artifact file) {
        Optional.ofNullable(drafts.remove(file)).ifPresent(ArtifactStore.Draft::close);
    }
}
