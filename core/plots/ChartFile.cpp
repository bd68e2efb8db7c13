#include "plots/ChartFile.h"

#include <QXmlStreamWriter>
#include <algorithm>
#include <format>

#include "files/Files.h"

// VTK's own SVG export stretches dashes and markers with the axes and misplaces text, and Qt's needs a GUI application.
namespace cathlens {
namespace {

constexpr double side = 480;
constexpr double top = 36;
constexpr double bottom = 52;

class Drawing {
public:
    explicit Drawing(const Chart& chart) : chart_(chart) {
        for (const std::string& name : chart.vertical.names) {
            left_ = std::max(left_, 20 + 7.5 * static_cast<double>(name.size()));
        }
    }

    QByteArray draw(const std::string& title) {
        open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                     {"width", number(left_ + side + 20)},
                     {"height", number(top + side + bottom)},
                     {"font-family", "Helvetica, Arial, sans-serif"},
                     {"font-size", "13"}});
        add("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "white"}});
        for (const auto& [outline, colour] : chart_.areas) {
            add("polygon", {{"points", pointsOf(outline)},
                            {"fill", std::format("rgb({},{},{})", colour[0], colour[1], colour[2])},
                            {"fill-opacity", "0.25"}});
        }
        drawAxes();
        for (const auto& [from, to, ink, pattern] : chart_.lines) {
            add("polyline", {{"points", pointsOf({from, to})},
                             {"stroke", ink == Chart::Ink::strong ? "black" : "gray"},
                             {"stroke-dasharray", pattern == Chart::Pattern::dashed ? "6 4" : "none"}});
        }
        for (const auto [x, y] : chart_.points) {
            add("circle", {{"cx", number(across(x))},
                           {"cy", number(down(y))},
                           {"r", "3.5"},
                           {"fill", "#0072b2"},
                           {"fill-opacity", "0.7"}});
        }
        drawCurves();
        write(title, left_ + side / 2, top - 14, "middle");
        xml_.writeEndDocument();
        return bytes_;
    }

private:
    using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

    static std::string number(double value) { return std::format("{:.1f}", value); }
    static double share(double value, const Chart::Axis& axis) {
        return (value - axis.least) / (axis.most - axis.least);
    }

    [[nodiscard]] double across(double x) const { return left_ + side * share(x, chart_.horizontal); }
    [[nodiscard]] double down(double y) const { return top + side * (1 - share(y, chart_.vertical)); }

    [[nodiscard]] std::string pointsOf(const std::vector<Chart::Point>& points) const {
        std::string list;
        for (const auto [x, y] : points) {
            list += std::format("{:.1f},{:.1f} ", across(x), down(y));
        }
        return list;
    }

    void drawAxes() {
        const Chart::Axis& vertical = chart_.vertical;
        for (const double tick : chart_.horizontal.ticks()) {
            add("path", {{"d", std::format("M{:.1f},{}v5", across(tick), top + side)}, {"stroke", "black"}});
            write(std::format("{:g}", tick), across(tick), top + side + 19, "middle");
        }
        for (const double tick : vertical.ticks()) {
            add("path", {{"d", std::format("M{},{:.1f}h-5", left_, down(tick))}, {"stroke", "black"}});
            write(vertical.names.empty() ? std::format("{:g}", tick) : vertical.names.at(static_cast<size_t>(tick)),
                  left_ - 9, down(tick) + 4.5, "end");
        }
        add("path",
            {{"d", std::format("M{},{}v{}h{}", left_, top, side, side)}, {"stroke", "black"}, {"fill", "none"}});
        write(chart_.horizontal.title, left_ + side / 2, top + side + 41, "middle");
        open("g", {{"transform", "rotate(-90)"}});
        write(vertical.title, -top - side / 2, 19, "middle");
        xml_.writeEndElement();
    }

    /// With a legend at the lower right, which ROC and calibration curves leave free.
    void drawCurves() {
        constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
        constexpr std::array dashes{"none", "8 3", "2 3"};
        for (size_t index = 0; index < chart_.curves.size(); ++index) {
            const Chart::Curve& curve = chart_.curves[index];
            const double y = top + side - 18 * static_cast<double>(chart_.curves.size() - index);
            const std::string key = std::format("{0},{1} {2},{1}", left_ + side - 32, y, left_ + side - 4);
            for (const std::string& points : {pointsOf(curve.points), key}) {
                add("polyline", {{"points", points},
                                 {"fill", "none"},
                                 {"stroke", colours.at(index % colours.size())},
                                 {"stroke-width", "2"},
                                 {"stroke-dasharray", dashes.at(index % dashes.size())}});
            }
            write(curve.name, left_ + side - 38, y + 4.5, "end");
        }
    }

    void open(const char* element, Attributes attributes) {
        xml_.writeStartElement(element);
        for (const auto& [name, value] : attributes) {
            xml_.writeAttribute(name, value);
        }
    }

    void add(const char* element, Attributes attributes) {
        open(element, attributes);
        xml_.writeEndElement();
    }

    void write(const std::string& text, double x, double y, const char* anchor) {
        open("text", {{"x", number(x)}, {"y", number(y)}, {"text-anchor", anchor}});
        xml_.writeCharacters(text);
        xml_.writeEndElement();
    }

    const Chart& chart_;
    double left_ = 62;
    QByteArray bytes_;
    QXmlStreamWriter xml_{&bytes_};
};

}  // namespace

std::string svgOf(const Chart& chart, const std::string& title) {
    return Drawing(chart).draw(title).toStdString();
}

void writeSvgChart(const std::filesystem::path& file, const Chart& chart, const std::string& title) {
    writeFile(file, svgOf(chart, title));
}

}  // namespace cathlens
