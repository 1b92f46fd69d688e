package dev.parallax.core.config;

import java.util.List;
import java.util.Optional;

/** The receiver {@code alertmanager}. */
final class AlertmanagerType extends ReceiverType<Receiver.Alertmanager> {
    private static final ValueKey<Receiver.Alertmanager, List<Secret>> URL = Key.list(
                    "url",
                    Forms.SECRET_URL,
                    Receiver.Alertmanager::urls,
                    "One URL, or a list with that of each replica.")
            .alsoNamed("urls", "The same as url.")
            .required("Alertmanager's URL, or a list with that of each replica");

    AlertmanagerType() {
        super("alertmanager", Receiver.Alertmanager.class, List.of(URL));
    }

    @Override
    Optional<Receiver.Alertmanager> read(String name, Setting entry) {
        return Optional.of(new Receiver.Alertmanager(name, URL.read(entry)));
    }
}
