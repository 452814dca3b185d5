<?xml version="1.0" encoding="utf-8"?>
<!-- The texts of Qt's own that Stepglass shows. The Vietnamese is model-written. -->
<TS version="2.1" language="vi">
<context>
  <name>QFileDialog</name>
  <message><source>%1&#10;Directory not found.&#10;Please verify the correct directory name was given.</source><translation>%1&#10;Không có thư mục này.&#10;Hãy kiểm tra lại tên.</translation></message>
  <message><source>%1&#10;File not found.&#10;Please verify the correct file name was given.</source><translation>%1&#10;Không có tệp này.&#10;Hãy kiểm tra lại tên.</translation></message>
  <message><source>%1 already exists.&#10;Do you want to replace it?</source><translation>Đã có tệp %1.&#10;Bạn muốn ghi đè không?</translation></message>
  <message><source>&amp;Choose</source><translation>Chọn</translation></message>
  <message><source>&amp;Delete</source><translation>Xóa</translation></message>
  <message><source>&amp;Look in:</source><translation>Thư mục:</translation></message>
  <message><source>&amp;New Folder</source><translation>Thư mục mới</translation></message>
  <message><source>&amp;Open</source><translation>Mở</translation></message>
  <message><source>&amp;Rename</source><translation>Đổi tên</translation></message>
  <message><source>&amp;Save</source><translation>Lưu</translation></message>
  <message><source>'%1' is write protected.&#10;Do you want to delete it anyway?</source><translation>“%1” đang được chống ghi.&#10;Bạn vẫn muốn xóa?</translation></message>
  <message><source>All Files (*)</source><translation>Mọi tệp (*)</translation></message>
  <message><source>All files (*)</source><translation>Mọi tệp (*)</translation></message>
  <message><source>Are you sure you want to delete '%1'?</source><translation>Bạn có chắc muốn xóa “%1”?</translation></message>
  <message><source>Back</source><translation>Quay lại</translation></message>
  <message><source>Change to detail view mode</source><translation>Xem dạng chi tiết</translation></message>
  <message><source>Change to list view mode</source><translation>Xem dạng danh sách</translation></message>
  <message><source>Could not delete directory.</source><translation>Không xóa được thư mục.</translation></message>
  <message><source>Create New Folder</source><translation>Tạo thư mục mới</translation></message>
  <message><source>Create a New Folder</source><translation>Tạo thư mục mới</translation></message>
  <message><source>Delete</source><translation>Xóa</translation></message>
  <message><source>Detail View</source><translation>Chi tiết</translation></message>
  <message><source>File &amp;name:</source><translation>Tên tệp:</translation></message>
  <message><source>Files</source><translation>Các tệp</translation></message>
  <message><source>Files of &amp;type:</source><translation>Loại tệp:</translation></message>
  <message><source>Forward</source><translation>Đi tiếp</translation></message>
  <message><source>Go back</source><translation>Quay lại</translation></message>
  <message><source>Go forward</source><translation>Đi tiếp</translation></message>
  <message><source>Go to the parent directory</source><translation>Lên thư mục cha</translation></message>
  <message><source>List View</source><translation>Danh sách</translation></message>
  <message><source>List of places and bookmarks</source><translation>Các vị trí và dấu trang</translation></message>
  <message><source>New Folder</source><translation>Thư mục mới</translation></message>
  <message><source>Parent Directory</source><translation>Thư mục cha</translation></message>
  <message><source>Recent Places</source><translation>Vị trí gần đây</translation></message>
  <message><source>Remove</source><translation>Bỏ</translation></message>
  <message><source>Show </source><translation>Hiện </translation></message>
  <message><source>Show &amp;hidden files</source><translation>Hiện tệp ẩn</translation></message>
  <message><source>Sidebar</source><translation>Thanh bên</translation></message>
</context>
<context>
  <name>QFileSystemModel</name>
  <message><source>Computer</source><translation>Máy tính</translation></message>
  <message><source>Date Modified</source><translation>Ngày sửa</translation></message>
  <message><source>Kind</source><translation>Loại</translation></message>
  <message><source>My Computer</source><translation>Máy tính</translation></message>
  <message><source>Name</source><translation>Tên</translation></message>
  <message><source>Size</source><translation>Kích thước</translation></message>
  <message><source>Type</source><translation>Loại</translation></message>
</context>
<context>
  <name>QAbstractFileIconProvider</name>
  <message><source>Drive</source><translation>Ổ đĩa</translation></message>
  <message><source>File</source><translation>Tệp</translation></message>
  <message><source>File Folder</source><translation>Thư mục</translation></message>
  <message><source>Folder</source><translation>Thư mục</translation></message>
  <message><source>Shortcut</source><translation>Lối tắt</translation></message>
  <message><source>Unknown</source><translation>Không rõ</translation></message>
</context>
<context>
  <name>QLineEdit</name>
  <message><source>&amp;Copy</source><translation>Sao chép</translation></message>
  <message><source>&amp;Paste</source><translation>Dán</translation></message>
  <message><source>&amp;Redo</source><translation>Làm lại</translation></message>
  <message><source>&amp;Undo</source><translation>Hoàn tác</translation></message>
  <message><source>Cu&amp;t</source><translation>Cắt</translation></message>
  <message><source>Delete</source><translation>Xóa</translation></message>
  <message><source>Select All</source><translation>Chọn tất cả</translation></message>
</context>
<context>
  <name>QWidgetTextControl</name>
  <message><source>&amp;Copy</source><translation>Sao chép</translation></message>
  <message><source>&amp;Paste</source><translation>Dán</translation></message>
  <message><source>&amp;Redo</source><translation>Làm lại</translation></message>
  <message><source>&amp;Undo</source><translation>Hoàn tác</translation></message>
  <message><source>Cu&amp;t</source><translation>Cắt</translation></message>
  <message><source>Delete</source><translation>Xóa</translation></message>
  <message><source>Select All</source><translation>Chọn tất cả</translation></message>
  <message><source>Copy &amp;Link Location</source><translation>Sao chép liên kết</translation></message>
</context>
<context>
  <name>QAbstractSpinBox</name>
  <message><source>&amp;Select All</source><translation>Chọn tất cả</translation></message>
  <message><source>&amp;Step up</source><translation>Tăng</translation></message>
  <message><source>Step &amp;down</source><translation>Giảm</translation></message>
</context>
<context>
  <name>QScrollBar</name>
  <message><source>Bottom</source><translation>Xuống cuối</translation></message>
  <message><source>Left edge</source><translation>Mép trái</translation></message>
  <message><source>Page down</source><translation>Trang sau</translation></message>
  <message><source>Page left</source><translation>Sang trái một trang</translation></message>
  <message><source>Page right</source><translation>Sang phải một trang</translation></message>
  <message><source>Page up</source><translation>Trang trước</translation></message>
  <message><source>Right edge</source><translation>Mép phải</translation></message>
  <message><source>Scroll down</source><translation>Cuộn xuống</translation></message>
  <message><source>Scroll here</source><translation>Cuộn đến đây</translation></message>
  <message><source>Scroll left</source><translation>Cuộn sang trái</translation></message>
  <message><source>Scroll right</source><translation>Cuộn sang phải</translation></message>
  <message><source>Scroll up</source><translation>Cuộn lên</translation></message>
  <message><source>Top</source><translation>Lên đầu</translation></message>
</context>
<context>
  <name>QPlatformTheme</name>
  <message><source>&amp;No</source><translation>Không</translation></message>
  <message><source>&amp;Yes</source><translation>Có</translation></message>
  <message><source>Cancel</source><translation>Hủy</translation></message>
  <message><source>Close</source><translation>Đóng</translation></message>
  <message><source>OK</source><translation>Đồng ý</translation></message>
  <message><source>Open</source><translation>Mở</translation></message>
  <message><source>Save</source><translation>Lưu</translation></message>
</context>
</TS>
