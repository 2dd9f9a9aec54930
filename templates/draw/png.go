package draw

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"
)

// The sides of a PNG, in pixels.
const (
	MinPixels     = 128
	DefaultPixels = 900
	MaxPixels     = 2400 // 20 cm at 300 dots an inch
)

// The size of a preview image, which is what social sites ask for.
const (
	previewWidth  = 1200
	previewHeight = 630
)

// PNG draws one side of a puzzle, edge to edge, in shades of grey.
func PNG(p Puzzle, side Side, pixels int) ([]byte, error) {
	if pixels < MinPixels || pixels > MaxPixels {
		return nil, fmt.Errorf("an image is %d to %d pixels wide, not %d", MinPixels, MaxPixels, pixels)
	}
	c := newRaster(pixels, pixels, white)
	drawGrid(c, 0, 0, float64(pixels), &p, side, plainGrid)
	shades := image.NewGray(c.Rect)
	for i := range shades.Pix {
		shades.Pix[i] = c.Pix[4*i]
	}
	return encode(shades)
}

// Preview draws the image that stands for a page when its link is shared. It never shows the solution.
func Preview(p Puzzle, heading string) ([]byte, error) {
	var (
		night = color.RGBA{23, 37, 66, 255}
		dusk  = color.RGBA{62, 79, 115, 255}
		mist  = color.RGBA{190, 202, 226, 255}
		amber = color.RGBA{255, 196, 84, 255}
	)
	const margin, card, padding = 45, previewHeight - 2*45, 18
	const left = margin + card + 55
	const width = previewWidth - left - margin

	c := newRaster(previewWidth, previewHeight, night)
	c.fill(box{margin, margin, card, card}, white)
	drawGrid(c, margin+padding, margin+padding, card-2*padding, &p, Question, plainGrid)

	y := 140.0
	headline := pen{bold, 66, white}
	for _, line := range headline.wrap(heading, width, 3) {
		writeLeft(c, left, y, width, headline, line)
		y += 76
	}
	writeLeft(c, left, y-12, width, pen{regular, 36, mist}, p.Name)
	if p.Rank > 0 {
		writeLeft(c, left, 465, width, pen{bold, 48, amber}, p.Level)
		drawRank(c, left+2, 515, 28, p.Rank, amber, dusk)
	}
	writeLeft(c, left, margin+card, width, pen{regular, 26, mist}, p.Note)
	return encode(c.RGBA)
}

func encode(picture image.Image) ([]byte, error) {
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		return nil, fmt.Errorf("encoding a PNG: %w", err)
	}
	return out.Bytes(), nil
}

type raster struct{ *image.RGBA }

func newRaster(width, height int, background color.RGBA) raster {
	c := raster{image.NewRGBA(image.Rect(0, 0, width, height))}
	c.fill(box{0, 0, float64(width), float64(height)}, background)
	return c
}

// fill keeps to whole pixels, so that lines are sharp, and equal ones equally thick.
func (c raster) fill(b box, colour color.RGBA) {
	width, height := max(1, math.Round(b.width)), max(1, math.Round(b.height))
	x := int(math.Round(b.x + (b.width-width)/2))
	y := int(math.Round(b.y + (b.height-height)/2))
	area := image.Rect(x, y, x+int(width), y+int(height))
	imagedraw.Draw(c.RGBA, area, image.NewUniform(colour), image.Point{}, imagedraw.Src)
}

func (c raster) write(x, y float64, p pen, text string) {
	area := image.Rect(int(x-p.size/4), int(y-p.size*1.1), int(x+p.width(text)+p.size/4), int(y+p.size*0.4)).Intersect(c.Rect)
	if area.Empty() {
		return
	}
	outline := vector.NewRasterizer(area.Dx(), area.Dy())
	p.trace(x-float64(area.Min.X), y-float64(area.Min.Y), text, func(op sfnt.SegmentOp, a, b point) {
		switch op {
		case sfnt.SegmentOpMoveTo:
			outline.MoveTo(float32(a.x), float32(a.y))
		case sfnt.SegmentOpLineTo:
			outline.LineTo(float32(a.x), float32(a.y))
		default:
			outline.QuadTo(float32(a.x), float32(a.y), float32(b.x), float32(b.y))
		}
	})
	outline.Draw(c.RGBA, area, image.NewUniform(p.colour), image.Point{})
}
