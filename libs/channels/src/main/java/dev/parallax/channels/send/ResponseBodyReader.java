package dev.parallax.channels.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a response's body. One that is endless, slow or cut off is no error, and counts as empty. */
final class ResponseBodyReader implements HttpResponse.BodySubscriber<String> {
    private final ByteBuffer start;
    private final Duration timeout;
    private final CompletableFuture<String> body = new CompletableFuture<>();
    private Flow.@Nullable Subscription subscription;

    ResponseBodyReader(int mostBytes, Duration timeout) {
        this.start = ByteBuffer.allocate(mostBytes);
        this.timeout = timeout;
    }

    @Override
    public CompletionStage<String> getBody() {
        return body;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::abandon);
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            if (buffer.remaining() > start.remaining()) {
                abandon();
                return;
            }
            start.put(buffer);
        }
    }

    @Override
    public void onError(Throwable failure) {
        body.complete("");
    }

    @Override
    public void onComplete() {
        body.complete(new String(start.array(), 0, start.position(), UTF_8));
    }

    private void abandon() {
        if (body.complete("") && subscription != null) {
            subscription.cancel();
        }
    }
}
