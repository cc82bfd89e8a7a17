package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.runtime.code.Artifact;
import dev.troupe.runtime.code.ClassPath;
import dev.troupe.runtime.code.LooseClasses;
import dev.troupe.udf.Loaders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends a client's files to its node, unless that has them. Thread-safe. */
final class Uploads {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Calls calls;

    /** By the key of each loader whose jars have been sent, the other classes that have. */
    private final Map<String, LooseClasses> sent = new HashMap<>();

    /** By the same key, how many classes its closures held then. */
    private final Map<String, Integer> covered = new HashMap<>();

    private CodeRequest.@Nullable Terms terms;

    Uploads(Calls calls) {
        this.calls = calls;
    }

    /** Makes sure that the cluster can load the closures that have been packed under {@code key}. */
    synchronized void sendCode(String key) {
        Loaders.Packing packing = Loaders.packedUnder(key).orElse(null);
        if (packing == null || covered.getOrDefault(key, 0) == packing.classes().size()) {
            return;
        }
        // If this fails, the next try starts over.
        LooseClasses loose = sent.remove(key);
        List<Artifact> jars = new ArrayList<>();
        if (loose == null) {
            loose = new LooseClasses();
            ClassPath.jars(packing.loader()).stream()
                    .filter(jar -> !terms().libraries().contains(ClassPath.label(jar)))
                    .forEach(jar -> jars.add(send(jar)));
        }
        // The client's own classes usually stand before its libraries.
        sendLoose(loose, packing).ifPresent(jars::addFirst);
        calls.call(new CodeRequest.Use(key, jars), Request.Done.class);
        sent.put(key, loose);
        covered.put(key, packing.classes().size());
    }

    synchronized Artifact send(Path file) {
        try {
            Artifact.requireWithin(terms().limit(), Files.size(file), file.toString());
            Artifact artifact = Artifact.of(file);
            if (!calls.call(new CodeRequest.Has(artifact), Boolean.class)) {
                upload(file, artifact);
            }
            return artifact;
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_READ_FILE, "Cannot read %s: %s".formatted(file, e), Origin.UNKNOWN, e);
        }
    }

    private Optional<Artifact> sendLoose(LooseClasses loose, Loaders.Packing packing) {
        try {
            Path jar = Files.createTempFile("troupe-classes", ".jar");
            try {
                return loose.writeJar(packing.loader(), packing.classes(), jar)
                        ? Optional.of(send(jar))
                        : Optional.empty();
            } finally {
                Files.delete(jar);
            }
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.NOT_SERIALIZABLE,
                    "The classes of your functions cannot be packed: " + e,
                    Origin.UNKNOWN,
                    e);
        }
    }

    private void upload(Path file, Artifact artifact) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            long offset = 0;
            do {
                byte[] bytes = in.readNBytes((int) Math.min(CHUNK_BYTES, artifact.size() - offset));
                calls.call(new CodeRequest.Upload(artifact, offset, bytes), Request.Done.class);
                offset += bytes.length;
            } while (offset < artifact.size());
        }
    }

    private CodeRequest.Terms terms() {
        if (terms == null) {
            terms = calls.call(new CodeRequest.GetTerms(), CodeRequest.Terms.class);
        }
        return terms;
    }
}
