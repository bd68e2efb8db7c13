#include "session/Preferences.h"

#include <QDir>
#include <QSettings>

namespace cathlens {

Preferences::Preferences(const std::filesystem::path& file) : file_(QString::fromStdString(file)) {
    const QSettings settings(file_, QSettings::IniFormat);
    for (const QString& key : settings.allKeys()) {
        values_[key] = settings.value(key);
    }
}

void Preferences::set(const QString& key, const QVariant& value) {
    if (std::exchange(values_[key], value) == value) {
        return;
    }
    writer_.post([file = file_, key, value] {
        QDir().mkpath(QFileInfo(file).path());
        if (QFile created(file); created.open(QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner)) {
            created.close();
        }
        QSettings(file, QSettings::IniFormat).setValue(key, value);
    });
}

}  // namespace cathlens
