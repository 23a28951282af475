#include "imageio/carried_names.h"

#include <string.h>

/* What a property tells. One that tells several things goes when any of them is omitted. */
enum {
    TEXT = MT_OMIT_DESCRIPTIONS,
    CAMERA = MT_OMIT_EXIF,
    TIME = MT_OMIT_EXIF | MT_OMIT_TIME,
    PLACE = MT_OMIT_LOCATION,
};

#define ADOBE "http://ns.adobe.com/"
#define EXIF_PHOTO "Exif.Photo " ADOBE "exif/1.0/ http://cipa.jp/exif/1.0/"
#define EXIF_GPS "Exif.GPSInfo " ADOBE "exif/1.0/"
#define DUBLIN_CORE "http://purl.org/dc/elements/1.1/"
#define IPTC_CORE "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"
#define IPTC_EXTENSION "http://iptc.org/std/Iptc4xmpExt/2008-02-29/"
#define MICROSOFT "http://ns.microsoft.com/photo/"

/* Both lists have spaces between their words. The fields of a struct are listed like properties.
 * What describes the stored pixels, or another program's development of them, has no place here. */
static const struct {
    const char *spaces;
    unsigned tells;
    const char *names;
} carried[] = {
    /* Exif, and its copies in XMP */
    {"Exif.Image", CAMERA, "Make Model"},
    {"Exif.Image", TIME, "DateTime"},
    {"Exif.Image", TEXT,
     "Artist Copyright ImageDescription Rating RatingPercent XPTitle XPComment XPAuthor XPSubject"},
    {"Exif.Image", TEXT | PLACE, "XPKeywords"},
    {EXIF_PHOTO, CAMERA,
     "ExposureTime FNumber ExposureProgram SpectralSensitivity ISOSpeedRatings "
     "PhotographicSensitivity SensitivityType StandardOutputSensitivity RecommendedExposureIndex "
     "ISOSpeed ISOSpeedLatitudeyyy ISOSpeedLatitudezzz ShutterSpeedValue ApertureValue "
     "BrightnessValue ExposureBiasValue MaxApertureValue SubjectDistance MeteringMode LightSource "
     "Flash Fired Return Mode Function RedEyeMode FlashEnergy FocalLength ExposureIndex "
     "SensingMethod FileSource SceneType CustomRendered ExposureMode WhiteBalance DigitalZoomRatio "
     "FocalLengthIn35mmFilm SceneCaptureType GainControl Contrast Saturation Sharpness "
     "SubjectDistanceRange ImageUniqueID BodySerialNumber LensSpecification LensMake LensModel "
     "LensSerialNumber CameraFirmware CompositeImage SourceImageNumberOfCompositeImage "
     "SourceExposureTimesOfCompositeImage Temperature Humidity Pressure WaterDepth Acceleration "
     "CameraElevationAngle"},
    {EXIF_PHOTO, TIME,
     "DateTimeOriginal SubSecTimeOriginal OffsetTimeOriginal DateTimeDigitized SubSecTimeDigitized "
     "OffsetTimeDigitized SubSecTime OffsetTime"},
    {EXIF_PHOTO, TEXT, "UserComment ImageTitle Photographer ImageEditor"},
    {EXIF_PHOTO, TEXT | CAMERA, "CameraOwnerName"},
    {EXIF_GPS, PLACE,
     "GPSVersionID GPSLatitudeRef GPSLatitude GPSLongitudeRef GPSLongitude GPSAltitudeRef "
     "GPSAltitude GPSSatellites GPSStatus GPSMeasureMode GPSDOP GPSSpeedRef GPSSpeed GPSTrackRef "
     "GPSTrack GPSImgDirectionRef GPSImgDirection GPSMapDatum GPSDestLatitudeRef GPSDestLatitude "
     "GPSDestLongitudeRef GPSDestLongitude GPSDestBearingRef GPSDestBearing GPSDestDistanceRef "
     "GPSDestDistance GPSProcessingMethod GPSAreaInformation GPSDifferential GPSHPositioningError"},
    {EXIF_GPS, PLACE | CAMERA, "GPSDateStamp GPSTimeStamp"},
    {ADOBE "exif/1.0/aux/", CAMERA,
     "Lens LensID LensInfo LensSerialNumber SerialNumber Firmware ImageNumber FlashCompensation "
     "ApproximateFocusDistance"},
    {ADOBE "exif/1.0/aux/", TEXT | CAMERA, "OwnerName"},

    /* Descriptions and rights. IPTC's older records are made from these, but for their times. */
    {"Iptc.Application2", TIME, "TimeCreated DigitizationTime"},
    {DUBLIN_CORE, TEXT,
     "title description subject creator contributor publisher rights source identifier language "
     "relation type"},
    {DUBLIN_CORE, TIME, "date"},
    {DUBLIN_CORE, PLACE, "coverage"},
    {ADOBE "xap/1.0/", TEXT, "Rating Label"},
    {ADOBE "xap/1.0/", TIME, "CreateDate ModifyDate MetadataDate"},
    {ADOBE "xap/1.0/rights/", TEXT, "Marked Owner UsageTerms WebStatement Certificate"},
    {ADOBE "xap/1.0/mm/", TEXT, "OriginalDocumentID"},
    {ADOBE "xap/1.0/mm/", CAMERA | PLACE,
     "DerivedFrom"}, /* files are named after days and places */
    {ADOBE "photoshop/1.0/", TEXT,
     "Headline Instructions Credit Source AuthorsPosition CaptionWriter Category "
     "SupplementalCategories TransmissionReference Urgency"},
    {ADOBE "photoshop/1.0/", TIME, "DateCreated"},
    {ADOBE "photoshop/1.0/", PLACE, "City State Country"},
    {IPTC_CORE, TEXT,
     "IntellectualGenre Scene SubjectCode AltTextAccessibility ExtDescrAccessibility "
     "CreatorContactInfo CiEmailWork CiTelWork CiUrlWork"},
    {IPTC_CORE, PLACE,
     "Location CountryCode CiAdrExtadr CiAdrPcode CiAdrCity CiAdrRegion CiAdrCtry"},
    {IPTC_EXTENSION, TEXT,
     "PersonInImage Event OrganisationInImageName OrganisationInImageCode DigitalSourceType "
     "DigImageGUID ArtworkOrObject AOTitle AOCreator AOCopyrightNotice AOSourceInvNo"},
    {IPTC_EXTENSION, PLACE,
     "LocationCreated LocationShown LocationName LocationId Sublocation City ProvinceState "
     "CountryName CountryCode WorldRegion"},
    {"http://ns.useplus.org/ldf/xmp/1.0/", TEXT,
     "CopyrightOwner CopyrightOwnerName CopyrightOwnerID CopyrightStatus ImageCreator "
     "ImageCreatorName ImageCreatorID ImageSupplier ImageSupplierName ImageSupplierID "
     "ImageSupplierImageID Licensor LicensorName LicensorID LicensorEmail LicensorURL "
     "ModelReleaseStatus PropertyReleaseStatus DataMining OtherConstraints"},
    {"http://creativecommons.org/ns#", TEXT,
     "license attributionName attributionURL morePermissions"},

    /* Catalogues' labels and keywords */
    {"http://darktable.sf.net/", TEXT, "colorlabels"},
    {ADOBE "lightroom/1.0/", TEXT, "hierarchicalSubject"},
    {"http://www.digikam.org/ns/1.0/", TEXT, "TagsList ColorLabel PickLabel"},
    {MICROSOFT "1.0/ " MICROSOFT "1.0", TEXT, "Rating LastKeywordXMP"},

    /* Regions, such as faces */
    {"http://www.metadataworkinggroup.com/schemas/regions/", TEXT,
     "Regions AppliedToDimensions RegionList Area Type Name Description"},
    {ADOBE "xmp/sType/Area#", TEXT, "x y w h d unit"},
    {ADOBE "xap/1.0/sType/Dimensions#", TEXT, "w h unit"},
    {MICROSOFT "1.2/ https://ns.microsoft.com/photo/1.2/", TEXT, "RegionInfo"},
    {MICROSOFT "1.2/t/RegionInfo# https://ns.microsoft.com/photo/1.2/t/RegionInfo#", TEXT,
     "Regions"},
    {MICROSOFT "1.2/t/Region# https://ns.microsoft.com/photo/1.2/t/Region#", TEXT,
     "Rectangle PersonDisplayName"},
    {IPTC_EXTENSION, TEXT, "ImageRegion RegionBoundary rbShape rbUnit rbX rbY rbW rbH Name rId"},

    /* What viewers of panoramas, and programs that map from the air, need */
    {"http://ns.google.com/photos/1.0/panorama/", TEXT,
     "ProjectionType UsePanoramaViewer FullPanoWidthPixels FullPanoHeightPixels "
     "CroppedAreaImageWidthPixels CroppedAreaImageHeightPixels CroppedAreaLeftPixels "
     "CroppedAreaTopPixels PosePitchDegrees PoseRollDegrees InitialViewHeadingDegrees "
     "InitialViewPitchDegrees InitialViewRollDegrees InitialHorizontalFOVDegrees"},
    {"http://ns.google.com/photos/1.0/panorama/", PLACE, "PoseHeadingDegrees"},
    {"http://www.dji.com/drone-dji/1.0/", CAMERA | PLACE,
     "AbsoluteAltitude RelativeAltitude GimbalRollDegree GimbalYawDegree GimbalPitchDegree "
     "FlightRollDegree FlightYawDegree FlightPitchDegree"},
};

static gboolean has_word(const char *words, const char *word)
{
    const gsize length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return TRUE;
    return FALSE;
}

gboolean mt_is_carried(const char *space, const char *name, unsigned omit)
{
    for (gsize i = 0; i < G_N_ELEMENTS(carried); i++)
        if (has_word(carried[i].spaces, space) && has_word(carried[i].names, name))
            return !(carried[i].tells & omit);
    return FALSE;
}
